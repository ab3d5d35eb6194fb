/**
 * Cuts a thread's events into bursts, for every trace format. A format translates its records into
 * {@link io.prvfuse.api.internal.bursts.ThreadEvents}, and knows nothing of heads and pieces.
 */
@NullMarked
package io.prvfuse.api.internal.bursts;

import org.jspecify.annotations.NullMarked;
