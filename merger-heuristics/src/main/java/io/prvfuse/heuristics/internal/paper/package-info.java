/** The published method, which is the baseline for ours. */
@NullMarked
package io.prvfuse.heuristics.internal.paper;

import org.jspecify.annotations.NullMarked;
