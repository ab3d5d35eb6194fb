package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/**
 * How far a counter's two values may lie apart for the same work: the larger of a jitter that every
 * read has, and a share of the value.
 */
record Tolerance(long counts, double share) {
  /** From this value on, the share is larger than the jitter. */
  static final long LARGE = (long) (Tuning.JITTER_COUNTS / Tuning.SAME_SHARE);

  /** Learns from a sample of the pairs. Scatter beyond the limits is other work, however common. */
  static Tolerance learn(long[] base, long[] other, int[] pairs) {
    DoubleArrayList small = new DoubleArrayList();
    DoubleArrayList smallShares = new DoubleArrayList();
    DoubleArrayList large = new DoubleArrayList();
    for (int a : Quantiles.sample(pairs.length, Tuning.SAMPLE)) {
      int b = pairs[a];
      if (b >= 0 && Math.min(base[a], other[b]) >= 0 && base[a] + other[b] > 0) {
        double difference = (double) Math.abs(base[a] - other[b]);
        (base[a] < LARGE ? smallShares : large).add(difference / (double) Math.max(1, base[a]));
        if (base[a] < LARGE) {
          small.add(difference);
        }
      }
    }
    boolean swallowsBursts = scatter(smallShares) > Tuning.JITTER_OF_BURST;
    return new Tolerance(
        (long)
            within(
                swallowsBursts ? 0 : scatter(small),
                Tuning.JITTER_COUNTS,
                (double) Tuning.MOST_JITTER),
        within(scatter(large), Tuning.SAME_SHARE, Tuning.MOST_SHARE));
  }

  /** The difference as a share of the larger value; 0 for two zeros. */
  static double relative(long base, long other) {
    return (double) Math.abs(base - other) / (double) Math.max(1, Math.max(base, other));
  }

  boolean allows(long base, long other) {
    return Math.abs(base - other) <= width(base, other);
  }

  double width(long base, long other) {
    return Math.max((double) counts, share * (double) Math.max(base, other));
  }

  private static double scatter(DoubleArrayList differences) {
    return differences.size() < Tuning.FEWEST_FOR_TOLERANCE
        ? 0
        : Tuning.MEDIANS * Quantiles.at(differences, 0.5);
  }

  private static double within(double scatter, double least, double most) {
    return scatter > Tuning.MEDIANS * most ? least : Math.max(least, Math.min(most, scatter));
  }
}
