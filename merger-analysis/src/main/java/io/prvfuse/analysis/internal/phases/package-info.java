/** Learns phases from a sample of heads, and names them. */
@NullMarked
package io.prvfuse.analysis.internal.phases;

import org.jspecify.annotations.NullMarked;
