package io.prvfuse.tables.internal.samples;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * A series on one node. Interval i runs from {@code edgesNs[i]} to the next edge.
 *
 * @param values one for each interval; NaN where nothing is known
 */
public record IntervalValues(LongArrayList edgesNs, DoubleArrayList values) {}
