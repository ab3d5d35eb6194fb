/** Parses a trace's text once, on several threads, into a tape for each of its threads. */
@NullMarked
package io.prvfuse.paraver.internal.scan;

import org.jspecify.annotations.NullMarked;
