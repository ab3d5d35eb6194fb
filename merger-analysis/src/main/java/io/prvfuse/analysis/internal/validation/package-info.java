/** Measures how well the runs agree on the counters that they share. */
@NullMarked
package io.prvfuse.analysis.internal.validation;

import org.jspecify.annotations.NullMarked;
