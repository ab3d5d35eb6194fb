/** What a hardware counter is, for every module that must know. */
@NullMarked
package io.prvfuse.api.internal.counters;

import org.jspecify.annotations.NullMarked;
