/** Learns how well each shared counter repeats, and weighs what the counters say of a pair. */
@NullMarked
package io.prvfuse.heuristics.internal.evidence;

import org.jspecify.annotations.NullMarked;
