/** Stores a scanned trace in a file, so that later commands need not scan its text again. */
@NullMarked
package io.prvfuse.paraver.internal.index;

import org.jspecify.annotations.NullMarked;
