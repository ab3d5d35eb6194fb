/** Searches a site's bursts for twins that the structure missed, and counts the luck in it. */
@NullMarked
package io.prvfuse.heuristics.internal.search;

import org.jspecify.annotations.NullMarked;
