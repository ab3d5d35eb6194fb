/** Holds the pairs that a matcher found, for the steps after it. */
@NullMarked
package io.prvfuse.heuristics.internal.pairs;

import org.jspecify.annotations.NullMarked;
