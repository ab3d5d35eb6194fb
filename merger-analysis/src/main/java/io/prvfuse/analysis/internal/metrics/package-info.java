/** Reads each burst's operands, and computes the metrics of bursts and of groups. */
@NullMarked
package io.prvfuse.analysis.internal.metrics;

import org.jspecify.annotations.NullMarked;
