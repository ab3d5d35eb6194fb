/** What the shared counters say of a pair: their noise, the score, the luck and the verdict. */
@NullMarked
package io.prvfuse.heuristics.internal.evidence;

import org.jspecify.annotations.NullMarked;
