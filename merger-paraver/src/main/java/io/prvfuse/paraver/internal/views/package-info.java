/** Writes the Paraver views (.cfg) of a merged trace. */
@NullMarked
package io.prvfuse.paraver.internal.views;

import org.jspecify.annotations.NullMarked;
