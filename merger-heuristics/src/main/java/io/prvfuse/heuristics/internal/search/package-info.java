/** Lets the counters look for the twins that the structure missed, among the heads of one site. */
@NullMarked
package io.prvfuse.heuristics.internal.search;

import org.jspecify.annotations.NullMarked;
