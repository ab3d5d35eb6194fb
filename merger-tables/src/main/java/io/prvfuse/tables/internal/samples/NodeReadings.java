package io.prvfuse.tables.internal.samples;

import io.prvfuse.tables.SampleKind;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;

/** The values of one metric on one node, as they stand in a file, on the trace's clock. */
final class NodeReadings {
  private LongArrayList timesNs = new LongArrayList();
  private DoubleArrayList values = new DoubleArrayList();

  /** Adds a reading; NaN is one without a value. */
  void add(long timeNs, double value) {
    timesNs.add(timeNs);
    values.add(value);
  }

  int size() {
    return timesNs.size();
  }

  long timeNs(int reading) {
    return timesNs.getLong(reading);
  }

  double value(int reading) {
    return values.getDouble(reading);
  }

  /** Sorts by time and drops repeated rows. Returns false if one time has two values. */
  boolean sort() {
    int[] order = IntStream.range(0, size()).toArray();
    IntArrays.mergeSort(order, (a, b) -> Long.compare(timeNs(a), timeNs(b)));
    NodeReadings sorted = new NodeReadings();
    for (int reading : order) {
      int last = sorted.size() - 1;
      if (last < 0 || sorted.timeNs(last) != timeNs(reading)) {
        sorted.add(timeNs(reading), value(reading));
      } else if (Double.compare(sorted.value(last), value(reading)) != 0) {
        return false;
      }
    }
    timesNs = sorted.timesNs;
    values = sorted.values;
    return true;
  }

  /** Takes in the sorted readings of another file. Returns false if their times overlap. */
  boolean join(NodeReadings other) {
    if (other.timeNs(0) < timeNs(size() - 1) && timeNs(0) < other.timeNs(other.size() - 1)) {
      return false;
    }
    timesNs.addAll(other.timesNs);
    values.addAll(other.values);
    return sort();
  }

  /** The readings that have a value. For a total, the next reading makes up for a missing one. */
  NodeReadings known() {
    NodeReadings known = new NodeReadings();
    for (int reading = 0; reading < size(); reading++) {
      if (!Double.isNaN(value(reading))) {
        known.add(timeNs(reading), value(reading));
      }
    }
    return known;
  }

  /** Whether a total starts anew with this reading. */
  boolean isReset(int reading) {
    return value(reading) >= 0 && value(reading) < value(reading - 1) / 2;
  }

  boolean hasReset() {
    NodeReadings known = known();
    return IntStream.range(1, known.size()).anyMatch(known::isReset);
  }

  /** Adds a reading to the one before it if its time is not later. */
  NodeReadings summedByTime() {
    NodeReadings summed = new NodeReadings();
    for (int reading = 0; reading < size(); reading++) {
      int last = summed.size() - 1;
      if (last >= 0 && timeNs(reading) <= summed.timeNs(last)) {
        summed.values.set(last, summed.value(last) + value(reading));
      } else {
        summed.add(timeNs(reading), value(reading));
      }
    }
    return summed;
  }

  /** The intervals that end at the readings. */
  IntervalValues intervals(SampleKind kind) {
    if (kind == SampleKind.CUMULATIVE) {
      return known().increases();
    }
    if (size() < 2) {
      return new IntervalValues(new LongArrayList(), new DoubleArrayList());
    }
    // Nothing says when the first interval began, so it is taken to be as long as the second.
    LongArrayList edges = new LongArrayList(timesNs);
    edges.add(0, timeNs(0) - (timeNs(1) - timeNs(0)));
    return new IntervalValues(edges, values);
  }

  private IntervalValues increases() {
    DoubleArrayList amounts = new DoubleArrayList();
    for (int reading = 1; reading < size(); reading++) {
      double increase = value(reading) - value(reading - 1);
      amounts.add(increase >= 0 ? increase : isReset(reading) ? value(reading) : Double.NaN);
    }
    return new IntervalValues(timesNs, amounts);
  }
}
