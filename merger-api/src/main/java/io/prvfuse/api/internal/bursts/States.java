package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.PieceColumns;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** When one thread was Running and when it was not traced, and what that means for its pieces. */
final class States {
  private boolean known;
  private int size;
  private long[] begin;
  private long[] end;
  private final LongArrayList untracedBegin = new LongArrayList();
  private final LongArrayList untracedEnd = new LongArrayList();

  /** The beginning and the end of each time that the thread itself had tracing off, in turn. */
  private final LongArrayList switchedOff = new LongArrayList();

  States(int expected) {
    begin = new long[expected];
    end = new long[expected];
  }

  void addRunning(long beginNs, long endNs) {
    known = true;
    if (endNs > beginNs) {
      if (size == begin.length) {
        begin = Arrays.copyOf(begin, 2 * size + 16);
        end = Arrays.copyOf(end, begin.length);
      }
      begin[size] = beginNs;
      end[size++] = endNs;
    }
  }

  void addUntraced(long beginNs, long endNs) {
    if (endNs > beginNs) {
      untracedBegin.add(beginNs);
      untracedEnd.add(endNs);
    }
  }

  void addSwitchedOff(long beginNs, long endNs) {
    if (endNs > beginNs) {
      switchedOff.add(beginNs);
      switchedOff.add(endNs);
    }
  }

  /** Whether the thread has states at all. Without any, all of its time counts as Running. */
  boolean areKnown() {
    return known;
  }

  /** The number of Running states. */
  int size() {
    return size;
  }

  long beginNs(int state) {
    return begin[state];
  }

  long endNs(int state) {
    return end[state];
  }

  /** Measures how much of each piece lies in the Running state. */
  void measure(PieceColumns pieces) {
    int state = 0;
    for (int piece = 0; piece < pieces.size; piece++) {
      long from = pieces.beginNs[piece];
      long until = pieces.endNs[piece];
      while (state < size && end[state] <= from) {
        state++;
      }
      long useful = known ? overlap(state, from, until) : until - from;
      boolean adjacent = piece > 0 && pieces.endNs[piece - 1] == from;
      boolean continues = adjacent && (!known || (state < size && begin[state] < from));
      pieces.usefulNs[piece] = useful;
      pieces.flags[piece] =
          (byte)
              ((useful > 0 ? PieceColumns.USEFUL : 0)
                  | (continues ? PieceColumns.CONTINUES_STATE : 0));
    }
  }

  private long overlap(int firstState, long from, long until) {
    long sum = 0;
    long counted = from;
    for (int state = firstState; state < size && begin[state] < until && counted < until; state++) {
      long last = Math.min(until, end[state]);
      sum += Math.max(0, last - Math.max(counted, begin[state]));
      counted = Math.max(counted, last);
    }
    return sum;
  }

  /** When tracing was off, as in {@link BurstColumns#tracingOffNs}. Gaps that touch become one. */
  long[] untracedNs() {
    long[] begins = untracedBegin.toLongArray();
    long[] ends = untracedEnd.toLongArray();
    LongArrays.quickSort(begins, ends);
    LongArrayList gaps = new LongArrayList();
    for (int gap = 0; gap < begins.length; gap++) {
      if (gaps.isEmpty() || begins[gap] > gaps.topLong()) {
        gaps.add(begins[gap]);
        gaps.add(ends[gap]);
      } else {
        gaps.push(Math.max(gaps.popLong(), ends[gap]));
      }
    }
    return gaps.toLongArray();
  }

  /** Takes the counts from the bursts during which the thread had tracing off. */
  void markSwitchedOff(BurstColumns bursts) {
    long[] gaps = switchedOff.toLongArray();
    int gap = 0;
    for (int burst = 0; burst < bursts.size && gap < gaps.length; burst++) {
      long from = bursts.beginNs(burst);
      while (gap < gaps.length && gaps[gap + 1] <= from) {
        gap += 2;
      }
      // A burst of no length lies in a gap that begins at its time.
      if (gap < gaps.length && gaps[gap] < Math.max(bursts.endNs(burst), from + 1)) {
        forget(bursts.pieces, bursts.firstPiece[burst], bursts.firstPiece[burst + 1]);
      }
    }
  }

  private static void forget(PieceColumns pieces, int first, int after) {
    pieces.forgetCounts(first, after);
    Arrays.fill(pieces.flags, first, after, PieceColumns.ACROSS_GAP);
  }
}
