/** Counts bursts and their compute time. */
@NullMarked
package io.prvfuse.report.internal.tally;

import org.jspecify.annotations.NullMarked;
