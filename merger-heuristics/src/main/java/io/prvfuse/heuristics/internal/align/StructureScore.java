package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.evidence.Quantiles;
import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * Gives points for how well two elements of two sequences go together by their structure: calls,
 * message sizes, partners, and whether they are roughly as large. It never looks at how exactly the
 * counts agree, so that their agreement can still judge the pairs afterwards.
 */
public final class StructureScore {
  /** The score of elements that cannot be a pair. */
  static final int NEVER = -1_000_000;

  public final BurstSequence base;
  public final BurstSequence other;

  /** The other run's time for one unit of the base's. */
  private final double pace;

  private final long longBurstNs;

  public StructureScore(BurstSequence base, BurstSequence other) {
    this.base = base;
    this.other = other;
    long typical = Quantiles.of(base.timeNs).at(0.25);
    pace = (Quantiles.of(other.timeNs).at(0.25) + 1.0) / (typical + 1.0);
    longBurstNs = Tuning.LONG_BURST * typical;
  }

  public boolean samePlace(int a, int b) {
    return base.after[a] == other.after[b] && base.before[a] == other.before[b];
  }

  public boolean sameCallBefore(int a, int b) {
    return base.before[a] == other.before[b];
  }

  private boolean sameCallAfter(int a, int b) {
    return base.after[a] == other.after[b];
  }

  boolean sameMessages(int a, int b) {
    return sameSizes(a, b) && base.partners[a] == other.partners[b];
  }

  /** Whether the elements are at the same place, and nothing speaks against the pair. */
  boolean fits(int a, int b) {
    return samePlace(a, b) && sameSizes(a, b) && (!hasWork(a, b) || scoreSize(a, b) >= 0);
  }

  /** The points of a pair: for each side's call and size, for the partners and for the work. */
  public int points(int a, int b) {
    return (sameCallBefore(a, b) ? Tuning.SAME_CALL : 0)
        + (sameCallAfter(a, b) ? Tuning.SAME_CALL : 0)
        + (base.sizeBefore[a] == other.sizeBefore[b] ? Tuning.SAME_DETAIL : 0)
        + (base.sizeAfter[a] == other.sizeAfter[b] ? Tuning.SAME_DETAIL : 0)
        + (base.partners[a] == other.partners[b] ? Tuning.SAME_DETAIL : 0)
        + scoreSize(a, b);
  }

  /** What a pair adds to an alignment. */
  int score(int a, int b) {
    if (samePlace(a, b)) {
      return points(a, b);
    }
    return sameCallBefore(a, b) || sameCallAfter(a, b) ? scoreHalfPlace(a, b) : NEVER;
  }

  static boolean isWithin(double first, double second, double factor) {
    return first <= factor * second && second <= factor * first;
  }

  private boolean sameSizes(int a, int b) {
    return base.sizeBefore[a] == other.sizeBefore[b] && base.sizeAfter[a] == other.sizeAfter[b];
  }

  /** An extra call next to a burst changes one of its two calls, and leaves its work as it was. */
  private int scoreHalfPlace(int a, int b) {
    boolean sameSize =
        sameCallBefore(a, b)
            ? base.sizeBefore[a] == other.sizeBefore[b]
            : base.sizeAfter[a] == other.sizeAfter[b];
    boolean standsOut =
        hasWork(a, b) ? base.work[a] > Tuning.LARGE_WORK : base.timeNs[a] > longBurstNs;
    int points = sameSize && standsOut ? scoreSize(a, b) : 0;
    return points > 0 ? points : NEVER;
  }

  private boolean hasWork(int a, int b) {
    return Tuning.ALIKE_WORK > 0 && base.work[a] >= 0 && other.work[b] >= 0;
  }

  /** All sizes within a wide band score the same, so a tie keeps the order. */
  private int scoreSize(int a, int b) {
    if (hasWork(a, b)) {
      double ours = (double) base.work[a] + Tuning.JITTER_COUNTS;
      double theirs = (double) other.work[b] + Tuning.JITTER_COUNTS;
      return isWithin(ours, theirs, Tuning.ALIKE_WORK)
          ? 2 * Tuning.ALIKE_SIZE
          : isWithin(ours, theirs, 2) ? 0 : -2 * Tuning.ALIKE_SIZE;
    }
    double expected = (double) base.timeNs[a] * pace;
    double found = (double) other.timeNs[b];
    if (Math.max(expected, found) <= (double) longBurstNs * pace) {
      return 0;
    }
    // A noisy node can make any burst slow, so a duration speaks for a pair and never against it.
    return isWithin(expected, found, 2) ? Tuning.ALIKE_SIZE : 0;
  }
}
