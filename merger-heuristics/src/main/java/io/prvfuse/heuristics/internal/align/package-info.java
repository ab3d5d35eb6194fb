/** Aligns the calls of two threads in near-linear time, from rare calls to common ones. */
@NullMarked
package io.prvfuse.heuristics.internal.align;

import org.jspecify.annotations.NullMarked;
