/** Measures how often a merge is right, on programs that were recorded several times. */
@NullMarked
package io.prvfuse.bench.accuracy;

import org.jspecify.annotations.NullMarked;
