package io.prvfuse.api.internal.columns;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Pieces;
import java.util.Arrays;
import java.util.List;

/** One thread's pieces. Whoever makes them fills the arrays; nobody changes them afterwards. */
public final class PieceColumns implements Pieces {
  /** Flag: the piece is work. */
  public static final byte USEFUL = 1;

  /** Flag: the piece goes on in the Running state of the one before. */
  public static final byte CONTINUES_STATE = 2;

  /** Flag: tracing was off during the piece's burst, so no counter is valid for it. */
  public static final byte ACROSS_GAP = 4;

  /** The number of pieces. */
  public int size;

  /** When each piece began. */
  public final long[] beginNs;

  /** When each piece ended. */
  public final long[] endNs;

  /** Each piece's time in the Running state. */
  public final long[] usefulNs;

  /** {@link #USEFUL}, {@link #CONTINUES_STATE} and {@link #ACROSS_GAP}. */
  public final byte[] flags;

  /** An index into {@link #functions}. */
  public final int[] function;

  /** The run's function names; the first is empty. */
  public final List<String> functions;

  /** Each counter's values by piece. A counter that this thread lacks may have an empty array. */
  public final long[][] counts;

  /** Room for a number of pieces, with no values yet. */
  public PieceColumns(int capacity, int counters, List<String> functions) {
    beginNs = new long[capacity];
    endNs = new long[capacity];
    usefulNs = new long[capacity];
    flags = new byte[capacity];
    function = new int[capacity];
    this.functions = functions;
    counts = new long[counters][0];
  }

  /** The same pieces with other counters. */
  public PieceColumns(PieceColumns pieces, long[][] counts) {
    size = pieces.size;
    beginNs = pieces.beginNs;
    endNs = pieces.endNs;
    usefulNs = pieces.usefulNs;
    flags = pieces.flags;
    function = pieces.function;
    functions = pieces.functions;
    this.counts = counts;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long beginNs(int piece) {
    return beginNs[piece];
  }

  @Override
  public long endNs(int piece) {
    return endNs[piece];
  }

  @Override
  public long usefulNs(int piece) {
    return usefulNs[piece];
  }

  @Override
  public boolean isUseful(int piece) {
    return (flags[piece] & USEFUL) != 0;
  }

  @Override
  public boolean continuesState(int piece) {
    return (flags[piece] & CONTINUES_STATE) != 0;
  }

  @Override
  public String function(int piece) {
    return functions.get(function[piece]);
  }

  /** The useful time of a range of pieces. */
  public long usefulNs(int first, int end) {
    // Nearly every head is one piece, and entering a loop costs more than reading that.
    return end == first + 1 ? usefulNs[first] : usefulNsOfSeveral(first, end);
  }

  private long usefulNsOfSeveral(int first, int end) {
    long sum = 0;
    for (int piece = first; piece < end; piece++) {
      sum += usefulNs[piece];
    }
    return sum;
  }

  /** A counter's sum over the useful pieces of a range; missing unless they all have it. */
  public long sum(long[] column, int first, int end) {
    return end == first + 1 && column.length > 0 && (flags[first] & USEFUL) != 0
        ? column[first]
        : sumOfSeveral(column, first, end);
  }

  private long sumOfSeveral(long[] column, int first, int end) {
    long sum = BurstTable.MISSING;
    for (int piece = first; piece < end && column.length > 0; piece++) {
      if (isUseful(piece)) {
        sum = Math.max(sum, 0) + column[piece];
        if (column[piece] == BurstTable.MISSING || sum < 0) {
          return BurstTable.MISSING;
        }
      }
    }
    return sum;
  }

  /** Makes all counts of a range of pieces missing. */
  public void forgetCounts(int first, int after) {
    for (long[] column : counts) {
      if (column.length > 0) {
        Arrays.fill(column, first, after, BurstTable.MISSING);
      }
    }
  }

  /** A counter's values, for an index that may come from a user's program. */
  public long[] column(int counter) {
    if (counter < 0 || counter >= counts.length) {
      throw new IllegalArgumentException(
          "there is no counter with index "
              + counter
              + ", as the run has "
              + counts.length
              + " counters"
              + (counter == -1 ? "; counterIndex gives -1 for a name that is not among them" : ""));
    }
    return counts[counter];
  }

  @Override
  public long count(int counter, int piece) {
    long[] column = column(counter);
    return column.length == 0 ? BurstTable.MISSING : column[piece];
  }
}
