/** Measures how much each counter varies between repeats. */
@NullMarked
package io.prvfuse.analysis.internal.noise;

import org.jspecify.annotations.NullMarked;
