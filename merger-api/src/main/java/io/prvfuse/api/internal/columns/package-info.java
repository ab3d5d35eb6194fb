/** A thread's bursts, calls and messages as arrays, which readers fill and matchers walk. */
@NullMarked
package io.prvfuse.api.internal.columns;

import org.jspecify.annotations.NullMarked;
