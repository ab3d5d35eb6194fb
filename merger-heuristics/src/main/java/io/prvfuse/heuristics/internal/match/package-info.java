/**
 * The default matcher: {@code Matching} is its method, and the rest runs it on threads and runs.
 */
@NullMarked
package io.prvfuse.heuristics.internal.match;

import org.jspecify.annotations.NullMarked;
