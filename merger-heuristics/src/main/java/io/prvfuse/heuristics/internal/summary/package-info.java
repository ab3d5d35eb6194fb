/** Counts how well the runs matched, and words the warnings. */
@NullMarked
package io.prvfuse.heuristics.internal.summary;

import org.jspecify.annotations.NullMarked;
