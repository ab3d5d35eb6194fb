package io.prvfuse.heuristics.internal.fuse;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How far below and above each of a thread's values its interval reaches. */
public final class Intervals {
  private final int pieces;

  /** By counter, two entries for each piece. A part uses those of its first piece. */
  private final float[][] reaches;

  private @Nullable Runnable rest;

  Intervals(int counters, int pieces) {
    this.pieces = pieces;
    reaches = new float[counters][0];
  }

  /** Gives the part that starts with a piece its interval. */
  public void set(int counter, int piece, double below, double above) {
    if (reaches[counter].length == 0) {
      reaches[counter] = new float[2 * pieces];
      Arrays.fill(reaches[counter], Float.NaN);
    }
    reaches[counter][2 * piece] = (float) below;
    reaches[counter][2 * piece + 1] = (float) above;
  }

  /** Leaves a job that sets the remaining intervals. A merged trace asks for none of them. */
  public void completeLater(Runnable job) {
    rest = job;
  }

  synchronized void complete() {
    Runnable job = rest;
    if (job != null) {
      rest = null;
      job.run();
    }
  }

  boolean has(int counter, int piece) {
    return reaches[counter].length > 0 && !Float.isNaN(reaches[counter][2 * piece]);
  }

  long low(int counter, int piece, long value) {
    return Math.max(0, value - Math.round((double) reaches[counter][2 * piece]));
  }

  long high(int counter, int piece, long value) {
    return value
        + Math.min(Long.MAX_VALUE - value, Math.round((double) reaches[counter][2 * piece + 1]));
  }
}
