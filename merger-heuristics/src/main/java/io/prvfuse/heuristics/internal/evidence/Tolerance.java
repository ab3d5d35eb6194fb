package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * How far a counter's two values may lie apart for the same work: the larger of a jitter that every
 * read has, and a share of the value. The matcher and the estimator both judge by it.
 */
public record Tolerance(long counts, double share) {
  /**
   * Reading the counters takes a few instructions more or less. Where the instructions agree within
   * the share, the other counters of work agree within about 0.5 %.
   */
  public static final Tolerance SAME_WORK = new Tolerance(64, 0.003);

  /** For a counter of work that the processor counts only roughly. */
  public static final Tolerance NOISY = new Tolerance(SAME_WORK.counts, Tuning.MOST_NOISE);

  /** From this value on, the share is larger than the jitter. */
  public static final long LARGE = (long) (SAME_WORK.counts / SAME_WORK.share);

  /** The difference as a share of the larger value; 0 for two zeros. */
  static double relative(long base, long other) {
    return (double) Math.abs(base - other) / (double) Math.max(1, Math.max(base, other));
  }

  public boolean allows(long base, long other) {
    return Math.abs(base - other) <= width((double) Math.max(base, other));
  }

  /** The largest difference that is allowed at a value. */
  public double width(double value) {
    return Math.max((double) counts, share * value);
  }

  /** The relative difference that the jitter does not explain. */
  double beyondJitter(long base, long other) {
    // A counter whose values are hardly larger than the jitter must not pass for an exact one.
    double jitter = Math.min((double) counts, Tuning.OTHER_WORK * (double) base);
    return Math.max(0, (double) Math.abs(base - other) - jitter) / (Math.max(base, other) + 1.0);
  }
}
