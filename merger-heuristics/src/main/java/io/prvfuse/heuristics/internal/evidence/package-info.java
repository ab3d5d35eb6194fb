/** Weighs what the shared counters say of a pair. */
@NullMarked
package io.prvfuse.heuristics.internal.evidence;

import org.jspecify.annotations.NullMarked;
