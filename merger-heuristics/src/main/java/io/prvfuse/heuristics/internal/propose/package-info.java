/** Proposes pairs from the structure alone: position, messages, alignment and neighbours. */
@NullMarked
package io.prvfuse.heuristics.internal.propose;

import org.jspecify.annotations.NullMarked;
