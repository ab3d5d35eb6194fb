package io.prvfuse.heuristics.internal.evidence;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;

/**
 * How far an anchor's two values may lie apart for the same work: the larger of a jitter that every
 * read has, and a share of the value.
 */
public record Tolerance(long counts, double share) {
  /** Holds where the runs repeat exactly. Other counters are then within about 0.5 %. */
  static final Tolerance TIGHTEST = new Tolerance(64, 0.003);

  // Beyond these, a difference is other work however common it is.
  private static final long MOST_COUNTS = 1000;
  private static final double LARGEST_SHARE = 0.01;

  /** Three standard deviations of normal noise, in median absolute differences. */
  private static final double MEDIANS = 4.5;

  private static final int FEWEST_PAIRS = 8;

  /** Learns from the values of pairs that the structure makes sure. */
  static Tolerance learn(long[] base, long[] other) {
    DoubleArrayList small = new DoubleArrayList();
    DoubleArrayList large = new DoubleArrayList();
    for (int i = 0; i < base.length; i++) {
      long difference = Math.abs(base[i] - other[i]);
      if (base[i] * TIGHTEST.share < TIGHTEST.counts) {
        small.add((double) difference);
      } else {
        large.add((double) difference / base[i]);
      }
    }
    double counts = MEDIANS * median(small.toDoubleArray());
    double share = MEDIANS * median(large.toDoubleArray());
    return new Tolerance(
        counts > MEDIANS * MOST_COUNTS
            ? TIGHTEST.counts
            : Math.max(TIGHTEST.counts, Math.min(MOST_COUNTS, (long) counts)),
        share > MEDIANS * LARGEST_SHARE
            ? TIGHTEST.share
            : Math.max(TIGHTEST.share, Math.min(LARGEST_SHARE, share)));
  }

  boolean allows(long base, long other) {
    long difference = Math.abs(base - other);
    return difference <= counts || difference <= share * Math.max(base, other);
  }

  /** Whether a value is so large that agreeing with it is unlikely to be chance. */
  public boolean isDistinctive(long value) {
    return value >= 100 * counts;
  }

  boolean isMuchWiderThan(Tolerance other) {
    return counts > 2 * other.counts || share > 2 * other.share;
  }

  private static double median(double[] values) {
    DoubleArrays.quickSort(values);
    return values.length < FEWEST_PAIRS ? 0 : values[values.length / 2];
  }
}
