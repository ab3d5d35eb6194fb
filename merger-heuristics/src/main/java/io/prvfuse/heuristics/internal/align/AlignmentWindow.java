package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The best alignment of two short stretches, by dynamic programming with affine gaps. Time and
 * memory are the product of their lengths. Of equal alignments, it takes the one whose gaps come
 * last, since a run with more iterations has them at the end of the loop.
 */
final class AlignmentWindow {
  private static final int GAP_OPEN = Tuning.GAP_OPENING;
  private static final int GAP_EXTEND = 1;
  private static final int LOST = Integer.MIN_VALUE / 2;

  private static final int FROM_PAIR = 0;
  private static final int FROM_BASE_GAP = 1;
  private static final int FROM_OTHER_GAP = 2;
  private static final int SOURCE = 3;
  private static final int BASE_GAP_GOES_ON = 4;
  private static final int OTHER_GAP_GOES_ON = 8;

  /** The pairs of the last alignment, from last to first. */
  final IntArrayList baseIndexes = new IntArrayList();

  final IntArrayList otherIndexes = new IntArrayList();

  private final StructureScore structure;
  private byte[] moves = {};
  private int[] best = {};
  private int[] skippingBase = {};

  AlignmentWindow(StructureScore structure) {
    this.structure = structure;
  }

  /**
   * Aligns {@code rows} elements from {@code a} with {@code columns} from {@code b}.
   *
   * @param toCorner whether both stretches end here; else the path may leave by either edge
   */
  void align(int a, int rows, int b, int columns, boolean toCorner) {
    int width = columns + 1;
    prepare(rows, width);
    int endRow = rows;
    int endColumn = columns;
    int endScore = LOST;
    for (int row = 1; row <= rows; row++) {
      fillRow(a + row - 1, b, row, width);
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
    traceBack(a, endRow, b, endColumn, width);
  }

  private void prepare(int rows, int width) {
    if (moves.length < (rows + 1) * width) {
      moves = new byte[(rows + 1) * width];
    }
    if (best.length < width) {
      best = new int[width];
      skippingBase = new int[width];
    }
    for (int column = 0; column < width; column++) {
      best[column] = column == 0 ? 0 : -GAP_OPEN - column * GAP_EXTEND;
      skippingBase[column] = LOST;
    }
  }

  private void fillRow(int element, int b, int row, int width) {
    int diagonal = best[0];
    best[0] = -GAP_OPEN - row * GAP_EXTEND;
    int skippingOther = LOST;
    for (int column = 1; column < width; column++) {
      int move = 0;
      if (skippingBase[column] >= best[column] - GAP_OPEN) {
        move |= BASE_GAP_GOES_ON;
      }
      skippingBase[column] = Math.max(skippingBase[column], best[column] - GAP_OPEN) - GAP_EXTEND;
      if (skippingOther >= best[column - 1] - GAP_OPEN) {
        move |= OTHER_GAP_GOES_ON;
      }
      skippingOther = Math.max(skippingOther, best[column - 1] - GAP_OPEN) - GAP_EXTEND;
      int paired = diagonal + structure.score(element, b + column - 1);
      int skipped = Math.max(skippingBase[column], skippingOther);
      if (skipped >= paired) {
        move |= skipped == skippingOther ? FROM_OTHER_GAP : FROM_BASE_GAP;
      }
      diagonal = best[column];
      best[column] = Math.max(paired, skipped);
      moves[row * width + column] = (byte) move;
    }
  }

  private void traceBack(int a, int endRow, int b, int endColumn, int width) {
    baseIndexes.clear();
    otherIndexes.clear();
    int row = endRow;
    int column = endColumn;
    int gap = FROM_PAIR;
    while (row > 0 && column > 0) {
      int move = moves[row * width + column];
      int source = gap == FROM_PAIR ? move & SOURCE : gap;
      if (source == FROM_PAIR) {
        baseIndexes.add(a + --row);
        otherIndexes.add(b + --column);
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
