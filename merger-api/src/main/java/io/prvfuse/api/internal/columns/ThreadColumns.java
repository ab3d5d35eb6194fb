package io.prvfuse.api.internal.columns;

import io.prvfuse.api.Part;

/**
 * What {@link BurstTable} tells of one burst, for all of a thread's bursts at once. A loop over one
 * column is several times as fast as one that asks for every column of each burst.
 */
public final class ThreadColumns {
  private ThreadColumns() {}

  /** Each head's {@link BurstTable#count}. */
  public static long[] headCounts(BurstColumns bursts, int counter) {
    long[] column = bursts.pieces.column(counter);
    long[] counts = new long[bursts.size];
    for (int burst = 0; burst < counts.length; burst++) {
      int piece = bursts.firstPiece[burst];
      counts[burst] =
          column.length > 0
                  && bursts.firstTailPiece[burst] == piece + 1
                  && bursts.pieces.isUseful(piece)
              ? column[piece]
              : bursts.count(counter, burst, Part.HEAD);
    }
    return counts;
  }

  /** Each head's {@link BurstTable#usefulNs}. */
  public static long[] computeNs(BurstColumns bursts) {
    long[] computeNs = new long[bursts.size];
    for (int burst = 0; burst < computeNs.length; burst++) {
      int piece = bursts.firstPiece[burst];
      computeNs[burst] =
          bursts.firstTailPiece[burst] == piece + 1
              ? bursts.pieces.usefulNs[piece]
              : bursts.usefulNs(burst, Part.HEAD);
    }
    return computeNs;
  }

  /** The code of each part's {@link BurstColumns#statusIfAny}. */
  public static byte[] statuses(BurstColumns bursts, int run, Part part) {
    byte[] stored = (part == Part.HEAD ? bursts.statuses : bursts.tailStatuses).get(run);
    byte[] codes = new byte[bursts.size];
    for (int burst = 0; burst < codes.length; burst++) {
      codes[burst] =
          stored != null && stored[burst] != 0 && (part == Part.HEAD || bursts.hasTail(burst))
              ? stored[burst]
              : (byte) bursts.statusIfAny(run, burst, part).code();
    }
    return codes;
  }
}
