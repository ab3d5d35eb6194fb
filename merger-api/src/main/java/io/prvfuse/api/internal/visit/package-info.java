/** The one pass that hands each unpacked thread to all outputs. */
@NullMarked
package io.prvfuse.api.internal.visit;

import org.jspecify.annotations.NullMarked;
