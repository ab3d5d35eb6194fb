/** Runs the steps of a merge in order: match, fuse, estimate, sum up. */
@NullMarked
package io.prvfuse.heuristics.internal.merge;

import org.jspecify.annotations.NullMarked;
