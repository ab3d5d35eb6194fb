/** What the matcher sees of two runs: their heads as columns, grouped by site. */
@NullMarked
package io.prvfuse.heuristics.internal.heads;

import org.jspecify.annotations.NullMarked;
