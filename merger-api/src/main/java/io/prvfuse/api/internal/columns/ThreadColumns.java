package io.prvfuse.api.internal.columns;

import io.prvfuse.api.Part;
import java.util.Arrays;

/**
 * What {@link BurstTable} tells of one burst, for all of a thread's bursts at once. A loop over one
 * column is several times as fast as one that asks for every column of each burst. Several outputs
 * ask for the same columns, so those of what was recorded are made once, and nobody may change
 * them.
 */
public final class ThreadColumns {
  private ThreadColumns() {}

  /** Each head's {@link BurstTable#count}. */
  public static long[] headCounts(BurstColumns bursts, int counter) {
    long[] column = bursts.pieces.column(counter);
    return Arrays.asList(bursts.recorded).contains(column)
        ? bursts.byHead.computeIfAbsent(column, unknown -> sumCounts(bursts, column))
        : sumCounts(bursts, column);
  }

  /** Each head's {@link BurstTable#usefulNs}. */
  public static long[] computeNs(BurstColumns bursts) {
    return bursts.byHead.computeIfAbsent(bursts.pieces.usefulNs, unknown -> sumTimes(bursts));
  }

  private static long[] sumCounts(BurstColumns bursts, long[] column) {
    long[] counts = new long[bursts.size];
    for (int burst = 0; burst < counts.length; burst++) {
      counts[burst] =
          bursts.pieces.sum(column, bursts.firstPiece[burst], bursts.firstTailPiece[burst]);
    }
    return counts;
  }

  private static long[] sumTimes(BurstColumns bursts) {
    long[] computeNs = new long[bursts.size];
    for (int burst = 0; burst < computeNs.length; burst++) {
      computeNs[burst] =
          bursts.pieces.usefulNs(bursts.firstPiece[burst], bursts.firstTailPiece[burst]);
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
