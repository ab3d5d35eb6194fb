/** Translates the events of a location into those that all trace formats share. */
@NullMarked
package io.prvfuse.otf2.internal.read;

import org.jspecify.annotations.NullMarked;
