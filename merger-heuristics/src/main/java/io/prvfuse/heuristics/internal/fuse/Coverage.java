package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.columns.PieceColumns;

/** How many of a part's useful pieces have a counter. If none is useful, all its pieces count. */
public enum Coverage {
  NONE,
  SOME,
  ALL;

  static Coverage of(PieceColumns pieces, long[] column, int from, int end) {
    if (column.length == 0) {
      return NONE;
    }
    boolean hasWork = hasWork(pieces, from, end);
    boolean known = false;
    boolean missing = false;
    for (int piece = from; piece < end; piece++) {
      if (pieces.isUseful(piece) == hasWork) {
        known |= column[piece] != BurstTable.MISSING;
        missing |= column[piece] == BurstTable.MISSING;
      }
    }
    if (!known) {
      return NONE;
    }
    return missing ? SOME : ALL;
  }

  public static boolean hasWork(PieceColumns pieces, int from, int end) {
    for (int piece = from; piece < end; piece++) {
      if (pieces.isUseful(piece)) {
        return true;
      }
    }
    return false;
  }
}
