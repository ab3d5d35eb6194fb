package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * The best alignment of a stretch by the heads' likeness, by dynamic programming with affine gaps.
 * Of equal alignments, it takes the one whose gaps come last, since a run with more iterations has
 * them at the end of the loop. A long stretch is solved in a sliding window, so the time is linear,
 * and a gap that is longer than the window is left to the search.
 */
final class AlignmentWindow {
  private static final int WINDOW = Tuning.ALIGNED_WINDOW;
  private static final int GAP_OPEN = Tuning.GAP_OPENING;
  private static final int LOST = Integer.MIN_VALUE / 4;

  // A cell's move says where its best score came from, and which of its gaps were already open.
  private static final int FROM_PAIR = 0;
  private static final int FROM_BASE_GAP = 1;
  private static final int FROM_OTHER_GAP = 2;
  private static final int SOURCE = 3;
  private static final int BASE_GAP_GOES_ON = 4;
  private static final int OTHER_GAP_GOES_ON = 8;

  private final Likeness likeness;
  private final int[] pairs;
  private byte[] moves = {};
  private int[] best = {};
  private int[] skippingBase = {};
  private int[] gains = {};

  // The window's columns of each site form a chain, which 0 ends.
  private final int[] lastOfSite;
  private int[] earlierOfSite = {};

  /** By row or column, what it costs a gap to go on to that head. */
  private int[] baseSteps = {};

  private int[] otherSteps = {};

  /** A window that writes each base head's pair into the array. */
  AlignmentWindow(Likeness likeness, int[] pairs) {
    this.likeness = likeness;
    this.pairs = pairs;
    lastOfSite = new int[likeness.sides.sites.size()];
  }

  void align(Stretch stretch) {
    int a = stretch.fromA();
    int b = stretch.fromB();
    while ((long) (stretch.endA() - a) * (stretch.endB() - b) > Tuning.EXACT_CELLS) {
      int endA = Math.min(a + WINDOW, stretch.endA());
      int endB = Math.min(b + WINDOW, stretch.endB());
      solve(new Stretch(a, endA, b, endB), false);
      // The second half of a window may be bent by what lies beyond it.
      int last = endA - 1;
      while (last >= a && (last >= a + WINDOW / 2 || pairs[last] == ThreadPairs.NONE)) {
        pairs[last--] = ThreadPairs.NONE;
      }
      if (last >= a) {
        a = last + 1;
        b = pairs[last] + 1;
      } else if (stretch.endA() - a >= stretch.endB() - b) {
        a += WINDOW / 2;
      } else {
        b += WINDOW / 2;
      }
    }
    solve(new Stretch(a, stretch.endA(), b, stretch.endB()), true);
  }

  /** Unless both ranges really end here, the path may leave by either edge. */
  private void solve(Stretch window, boolean toCorner) {
    int rows = window.endA() - window.fromA();
    int columns = window.endB() - window.fromB();
    long[] ours = Arrays.copyOfRange(likeness.sides.base.callAfter, window.fromA(), window.endA());
    long[] theirs =
        Arrays.copyOfRange(likeness.sides.other.callAfter, window.fromB(), window.endB());
    Long2IntOpenHashMap made = new Long2IntOpenHashMap();
    for (long[] calls : List.of(ours, theirs)) {
      for (long call : calls) {
        made.addTo(call, 1);
      }
    }
    baseSteps = stepCosts(ours, made);
    otherSteps = stepCosts(theirs, made);
    prepare(rows, columns + 1);
    chainColumns(window);
    int endRow = rows;
    int endColumn = columns;
    int endScore = LOST;
    for (int row = 1; row <= rows; row++) {
      fillGains(window.fromA() + row - 1, window.fromB() - 1, columns + 1);
      fillRow(row, columns + 1);
      if (!toCorner && best[columns] > endScore) {
        endScore = best[columns];
        endRow = row;
      }
    }
    for (int column = columns; !toCorner && column > 0; column--) {
      if (best[column] > endScore) {
        endScore = best[column];
        endRow = rows;
        endColumn = column;
      }
    }
    traceBack(window, endRow, endColumn);
    for (int b = window.fromB(); b < window.endB(); b++) {
      lastOfSite[likeness.sides.siteOfOther(b)] = 0;
    }
  }

  /** A stray call, made once in one run, explains no missing iterations. Their gap is a new one. */
  private static int[] stepCosts(long[] calls, Long2IntOpenHashMap made) {
    int[] costs = new int[calls.length + 1];
    for (int i = 1; i < calls.length; i++) {
      costs[i + 1] = made.get(calls[i - 1]) == 1 && made.get(calls[i]) > 1 ? GAP_OPEN : 0;
    }
    return costs;
  }

  private void prepare(int rows, int width) {
    if (moves.length < (rows + 1) * width) {
      moves = new byte[(rows + 1) * width];
    }
    best = IntArrays.grow(best, width, 0);
    skippingBase = IntArrays.grow(skippingBase, width, 0);
    gains = IntArrays.grow(gains, width, 0);
    for (int column = 0; column < width; column++) {
      best[column] =
          column == 0 ? 0 : best[column - 1] - 1 - (column == 1 ? GAP_OPEN : otherSteps[column]);
      skippingBase[column] = LOST;
    }
  }

  private void chainColumns(Stretch window) {
    earlierOfSite = IntArrays.grow(earlierOfSite, window.endB() - window.fromB() + 1, 0);
    for (int b = window.fromB(); b < window.endB(); b++) {
      int site = likeness.sides.siteOfOther(b);
      int column = b - window.fromB() + 1;
      earlierOfSite[column] = lastOfSite[site];
      lastOfSite[site] = column;
    }
  }

  /** What a base head gains by pairing with the head of each column. */
  private void fillGains(int a, int beforeB, int width) {
    Sides sides = likeness.sides;
    Arrays.fill(gains, 0, width, LOST);
    if (likeness.isLarge(a)) {
      for (int column = 1; column < width; column++) {
        int b = beforeB + column;
        int bits = sides.sameSite(a, b) ? 0 : likeness.besideExtraCall(a, b);
        gains[column] = bits > 0 ? bits : LOST;
      }
    }
    int site = sides.siteOf(a).index();
    for (int column = lastOfSite[site]; column > 0; column = earlierOfSite[column]) {
      gains[column] = likeness.bits(a, beforeB + column);
    }
  }

  /** Tuned: the processor could not predict a branch here, so comparisons are taken from signs. */
  private void fillRow(int row, int width) {
    int diagonal = best[0];
    int left = best[0] - 1 - (row == 1 ? GAP_OPEN : baseSteps[row]);
    best[0] = left;
    int otherGap = LOST;
    for (int column = 1; column < width; column++) {
      int above = best[column];
      int baseGap = skippingBase[column] - baseSteps[row];
      otherGap -= otherSteps[column];
      int move =
          ifNotLess(baseGap, above - GAP_OPEN, BASE_GAP_GOES_ON)
              | ifNotLess(otherGap, left - GAP_OPEN, OTHER_GAP_GOES_ON);
      baseGap = Math.max(baseGap, above - GAP_OPEN) - 1;
      otherGap = Math.max(otherGap, left - GAP_OPEN) - 1;
      int paired = diagonal + gains[column];
      int skipped = Math.max(baseGap, otherGap);
      int gap = FROM_BASE_GAP + ifNotLess(otherGap, baseGap, FROM_OTHER_GAP - FROM_BASE_GAP);
      diagonal = above;
      left = Math.max(paired, skipped);
      best[column] = left;
      skippingBase[column] = baseGap;
      moves[row * width + column] = (byte) (move | ifNotLess(skipped, paired, gap));
    }
  }

  private static int ifNotLess(int first, int second, int bits) {
    return ~((first - second) >> 31) & bits;
  }

  private void traceBack(Stretch window, int endRow, int endColumn) {
    int width = window.endB() - window.fromB() + 1;
    int row = endRow;
    int column = endColumn;
    int gap = FROM_PAIR;
    while (row > 0 && column > 0) {
      int move = moves[row * width + column];
      int source = gap == FROM_PAIR ? move & SOURCE : gap;
      if (source == FROM_PAIR) {
        pairs[window.fromA() + --row] = window.fromB() + --column;
      } else if (source == FROM_BASE_GAP) {
        gap = (move & BASE_GAP_GOES_ON) != 0 ? source : FROM_PAIR;
        row--;
      } else {
        gap = (move & OTHER_GAP_GOES_ON) != 0 ? source : FROM_PAIR;
        column--;
      }
    }
  }
}
