package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.BurstTable;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One thread's reads of its counters: a row for each time, and a column for each counter. Row 0
 * holds nothing, and stands for no read. Tuned: a count is stored plus 1, so that a new column is
 * all missing without being filled.
 */
final class Reads {
  static final int NONE = 0;

  /** The times of the rows, which end in one that is later than all events. */
  long[] timeNs;

  /** By row, the counters of the reads that gave nothing but zeros. */
  final Int2ObjectMap<BitSet> zeros = new Int2ObjectOpenHashMap<>(0);

  private int size = 1;
  private final long[][] columns;
  private final long impossibleCount;
  private final ImpossibleCounts.OfThread impossible;

  // A trace may be cut, so nothing is known of the time that the first read covers.
  private long previousNs = ImpossibleCounts.UNKNOWN_TIME;
  private long latestNs = ImpossibleCounts.UNKNOWN_TIME;
  private long startedNs = ImpossibleCounts.UNKNOWN_TIME;

  Reads(int counters, int expected, long impossibleCount, ImpossibleCounts.OfThread impossible) {
    timeNs = new long[expected + 2];
    timeNs[NONE] = -1;
    columns = new long[counters][0];
    this.impossibleCount = impossibleCount;
    this.impossible = impossible;
  }

  /** Notes the time of a read whose counts are of no use. */
  void pass(long now) {
    if (now > latestNs) {
      previousNs = latestNs;
      latestNs = now;
    }
  }

  void start(long now) {
    startedNs = now;
    if (timeNs[size - 1] == now) {
      zeros.remove(size - 1);
    }
  }

  void add(long now, int[] counters, long[] counts, int first) {
    pass(now);
    int row = rowAt(now);
    long any = 0;
    for (int i = 0; i < counters.length; i++) {
      int counter = counters[i];
      long count = counts[first + i];
      if ((counter | count) >= 0
          && (count < ImpossibleCounts.LEAST_SUSPECT || isPossible(counters, counts, first, i))) {
        long[] column = columns[counter];
        if (column.length == 0) {
          column = new long[timeNs.length];
          columns[counter] = column;
        }
        any |= count;
        long before = column[row];
        column[row] =
            before == 0 ? count + 1 : Math.min(before + count, BurstCutter.IMPOSSIBLE_COUNT + 1);
      }
    }
    if (any == 0 && now != startedNs) {
      noteZeros(row, counters, counts, first);
    }
  }

  private void noteZeros(int row, int[] counters, long[] counts, int first) {
    for (int i = 0; i < counters.length; i++) {
      if (counters[i] >= 0 && counts[first + i] == 0) {
        zeros.computeIfAbsent(row, none -> new BitSet()).set(counters[i]);
      }
    }
  }

  private boolean isPossible(int[] counters, long[] counts, int first, int i) {
    return impossible.accepts(counters, counts, first, i, previousNs, latestNs)
        && counts[first + i] < impossibleCount;
  }

  private int rowAt(long now) {
    if (timeNs[size - 1] != now) {
      if (size + 1 == timeNs.length) {
        grow();
      }
      timeNs[size++] = now;
    }
    return size - 1;
  }

  private void grow() {
    timeNs = Arrays.copyOf(timeNs, 2 * size + 16);
    for (int counter = 0; counter < columns.length; counter++) {
      if (columns[counter].length > 0) {
        columns[counter] = Arrays.copyOf(columns[counter], timeNs.length);
      }
    }
  }

  /** Ends the rows, after the last read. */
  void finish() {
    timeNs[size] = Long.MAX_VALUE;
    impossible.finish();
  }

  /** The rows that cover some of the time in which tracing was off. */
  BitSet covering(long[] untracedNs) {
    BitSet rows = new BitSet();
    for (int gap = 0; gap < untracedNs.length; gap += 2) {
      int found = Arrays.binarySearch(timeNs, 0, size, untracedNs[gap]);
      int row = found >= 0 ? found + 1 : -found - 1;
      for (; row < size && timeNs[row - 1] < untracedNs[gap + 1]; row++) {
        rows.set(row);
      }
    }
    return rows;
  }

  int counters() {
    return columns.length;
  }

  /** A counter's counts in some rows; empty if it has none there. The column is used up. */
  long[] take(int counter, int[] rows) {
    long[] column = columns[counter];
    if (column.length == 0) {
      return column;
    }
    columns[counter] = new long[0];
    long[] counts = new long[rows.length];
    long any = 0;
    for (int at = 0; at < rows.length; at++) {
      any |= column[rows[at]];
      counts[at] = column[rows[at]] + BurstTable.MISSING;
    }
    return any == 0 ? columns[counter] : counts;
  }
}
