/** Measures speed and memory, as ratios within one run. */
@NullMarked
package io.prvfuse.bench;

import org.jspecify.annotations.NullMarked;
