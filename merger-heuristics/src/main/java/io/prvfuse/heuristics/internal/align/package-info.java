/** Aligns the calls of two threads in near-linear time. */
@NullMarked
package io.prvfuse.heuristics.internal.align;

import org.jspecify.annotations.NullMarked;
