/** Gives names to counters, calls and callers, from the .pcf or from their numbers. */
@NullMarked
package io.prvfuse.paraver.internal.labels;

import org.jspecify.annotations.NullMarked;
