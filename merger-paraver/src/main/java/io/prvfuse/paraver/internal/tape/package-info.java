/** Keeps each thread's records packed, and unpacks them on request. */
@NullMarked
package io.prvfuse.paraver.internal.tape;

import org.jspecify.annotations.NullMarked;
