package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.columns.PieceColumns;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One thread's reads of its counters: a row for each time, and a column for each counter. The first
 * row comes before all events and the last after them, and both hold nothing.
 */
final class Reads {
  /** The times of the rows. */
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
    timeNs[0] = -1;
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
        long[] column = columns[counter].length == 0 ? widen(counter) : columns[counter];
        any |= count;
        long before = column[row];
        column[row] = before < 0 ? count : Math.min(before + count, BurstCutter.IMPOSSIBLE_COUNT);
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
        widen(counter);
      }
    }
  }

  /** Gives a column room for as many rows as the times have. */
  private long[] widen(int counter) {
    long[] column = Arrays.copyOf(columns[counter], timeNs.length);
    Arrays.fill(column, columns[counter].length, column.length, BurstTable.MISSING);
    columns[counter] = column;
    return column;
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

  /** The row that stands for no read, once the rows are finished. */
  int none() {
    return size;
  }

  /**
   * Moves the counts of some rows into the pieces, and so uses the columns up. A counter that has
   * none in those rows stays empty.
   */
  void moveTo(PieceColumns pieces, int[] rowOfPiece) {
    // Most pieces end in a read, so the counts only move forward a little in their own column.
    boolean inPlace = timeNs.length >= rowOfPiece.length;
    for (int piece = 0; piece < pieces.size; piece++) {
      inPlace &= rowOfPiece[piece] >= piece;
    }
    for (int counter = 0; counter < columns.length; counter++) {
      long[] column = columns[counter];
      if (column.length > 0) {
        long[] counts = inPlace ? column : new long[rowOfPiece.length];
        if (gather(column, rowOfPiece, pieces.size, counts)) {
          pieces.counts[counter] = counts;
        }
      }
    }
  }

  private static boolean gather(long[] column, int[] rows, int size, long[] counts) {
    long all = BurstTable.MISSING;
    for (int at = 0; at < size; at++) {
      long count = column[rows[at]];
      counts[at] = count;
      all &= count;
    }
    Arrays.fill(counts, size, counts.length, BurstTable.MISSING);
    return all != BurstTable.MISSING;
  }
}
