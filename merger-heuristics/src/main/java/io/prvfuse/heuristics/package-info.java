/** Finds the same burst in every run, and fuses the counters. */
@NullMarked
package io.prvfuse.heuristics;

import org.jspecify.annotations.NullMarked;
