/** Derived metrics, such as arithmetic intensity, from the counters of a run or a merge. */
@NullMarked
package io.prvfuse.analysis.metrics;

import org.jspecify.annotations.NullMarked;
