/** Reads and writes Paraver traces. */
@NullMarked
package io.prvfuse.paraver;

import org.jspecify.annotations.NullMarked;
