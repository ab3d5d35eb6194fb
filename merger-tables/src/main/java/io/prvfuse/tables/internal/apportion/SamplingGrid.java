package io.prvfuse.tables.internal.apportion;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Pieces;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** The sampling times that some series of a node share, and the useful time between them. */
final class SamplingGrid {
  private final long[] edgesNs;
  private final double[] usefulNs;

  SamplingGrid(LongArrayList edgesNs) {
    this.edgesNs = edgesNs.toLongArray();
    usefulNs = new double[Math.max(0, edgesNs.size() - 1)];
  }

  /** One thread's useful time in each interval. */
  double[] weigh(BurstTable bursts) {
    double[] weights = new double[usefulNs.length];
    Pieces pieces = bursts.pieces();
    for (int piece = 0; piece < pieces.size(); piece++) {
      if (pieces.isUseful(piece)) {
        long end = pieces.endNs(piece);
        for (int at = Math.max(0, find(pieces.beginNs(piece)));
            at < weights.length && edgesNs[at] < end;
            at++) {
          weights[at] += overlap(pieces, piece, at);
        }
      }
    }
    return weights;
  }

  void add(double[] weights) {
    for (int at = 0; at < weights.length; at++) {
      usefulNs[at] += weights[at];
    }
  }

  /** The useful time of all threads of the node in an interval. */
  double usefulNs(int interval) {
    return usefulNs[interval];
  }

  /** The fraction of an interval that lies in the trace. */
  double inside(int interval, long traceEndNs) {
    long begin = edgesNs[interval];
    long end = edgesNs[interval + 1];
    return Math.max(0, Math.min(end, traceEndNs) - Math.max(begin, 0)) / (double) (end - begin);
  }

  /**
   * Sums a rate over the useful time of a burst's part. NaN if some of it lies outside the
   * intervals or in one whose rate is NaN, or if it has no useful piece.
   */
  double integrate(double[] perUsefulNs, BurstTable bursts, int burst, Part part) {
    Pieces pieces = bursts.pieces();
    double sum = 0;
    boolean any = false;
    for (int piece = bursts.firstPiece(burst, part);
        piece < bursts.endPiece(burst, part);
        piece++) {
      if (pieces.isUseful(piece)) {
        any = true;
        int at = find(pieces.beginNs(piece));
        long end = pieces.endNs(piece);
        if (at < 0 || end > edgesNs[edgesNs.length - 1]) {
          return Double.NaN;
        }
        for (; edgesNs[at] < end; at++) {
          sum += overlap(pieces, piece, at) * perUsefulNs[at];
        }
      }
    }
    return any ? sum : Double.NaN;
  }

  /** The last edge at or before a time, or -1. */
  private int find(long timeNs) {
    int found = Arrays.binarySearch(edgesNs, timeNs);
    return found >= 0 ? found : -found - 2;
  }

  private double overlap(Pieces pieces, int piece, int interval) {
    long begin = pieces.beginNs(piece);
    long end = pieces.endNs(piece);
    long shared = Math.min(end, edgesNs[interval + 1]) - Math.max(begin, edgesNs[interval]);
    return shared <= 0 ? 0 : shared * (pieces.usefulNs(piece) / (double) (end - begin));
  }
}
