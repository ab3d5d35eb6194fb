/** Hides counters from a merge, and scores the values that it brings back. */
@NullMarked
package io.prvfuse.analysis.internal.holdout;

import org.jspecify.annotations.NullMarked;
