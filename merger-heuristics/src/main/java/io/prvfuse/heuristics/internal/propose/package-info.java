/** Pairs the bursts of one thread by structure alone: position, messages and alignment. */
@NullMarked
package io.prvfuse.heuristics.internal.propose;

import org.jspecify.annotations.NullMarked;
