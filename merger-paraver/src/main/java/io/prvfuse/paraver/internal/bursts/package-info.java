/** Turns a thread's events into bursts, with their counters, calls and messages. */
@NullMarked
package io.prvfuse.paraver.internal.bursts;

import org.jspecify.annotations.NullMarked;
