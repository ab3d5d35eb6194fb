/**
 * The default matcher: it runs propose, score, assign and judge on each thread, then across them.
 */
@NullMarked
package io.prvfuse.heuristics.internal.match;

import org.jspecify.annotations.NullMarked;
