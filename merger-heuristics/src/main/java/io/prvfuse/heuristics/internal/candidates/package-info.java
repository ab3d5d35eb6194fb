/** The one table of candidate pairs, and the one assignment that picks from it. */
@NullMarked
package io.prvfuse.heuristics.internal.candidates;

import org.jspecify.annotations.NullMarked;
