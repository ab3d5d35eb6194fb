/** Moves the values of paired bursts onto the base. It never changes a pair. */
@NullMarked
package io.prvfuse.heuristics.internal.fuse;

import org.jspecify.annotations.NullMarked;
