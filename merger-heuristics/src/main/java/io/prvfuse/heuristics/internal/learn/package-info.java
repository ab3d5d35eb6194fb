/** Learns from one run's own bursts what a burst counts, and how far off that may be. */
@NullMarked
package io.prvfuse.heuristics.internal.learn;

import org.jspecify.annotations.NullMarked;
