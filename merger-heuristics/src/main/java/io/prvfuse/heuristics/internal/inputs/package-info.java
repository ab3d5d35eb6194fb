/** The runs of a merge, its options, and the counters that it will have. */
@NullMarked
package io.prvfuse.heuristics.internal.inputs;

import org.jspecify.annotations.NullMarked;
