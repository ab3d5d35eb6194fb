/** Reads and spells a trace's lines and numbers as bytes. This is the tuned inner loop. */
@NullMarked
package io.prvfuse.paraver.internal.text;

import org.jspecify.annotations.NullMarked;
