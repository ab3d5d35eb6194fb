package io.prvfuse.tables;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * A series on one node. Interval i runs from {@code edgesNs[i]} to the next edge.
 *
 * @param values one for each interval; NaN where nothing is known
 */
record Intervals(LongArrayList edgesNs, DoubleArrayList values) {}
