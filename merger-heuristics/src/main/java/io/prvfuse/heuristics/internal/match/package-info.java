/** The default matcher. */
@NullMarked
package io.prvfuse.heuristics.internal.match;

import org.jspecify.annotations.NullMarked;
