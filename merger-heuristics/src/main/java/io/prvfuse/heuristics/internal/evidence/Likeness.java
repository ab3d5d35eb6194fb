package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.heads.Heads;
import io.prvfuse.heuristics.internal.heads.Quantiles;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * The rough part of a pair's score, in bits: the calls, the message sizes, the partners, and
 * whether the heads are about as large. It never looks at how exactly the counts agree, so the
 * proposers of the structure may use it, and that agreement can still judge their pairs.
 */
public final class Likeness {
  public final Sides sides;
  private final Heads base;
  private final Heads other;

  /** A count of the work, or empty where only the time can tell a large head from a small one. */
  private final long[] baseWork;

  private final long[] otherWork;

  /** The other run's time for one unit of the base's. */
  private final double pace;

  private final long longNs;
  private final boolean allHaveWork;

  public Likeness(Sides sides, SoundCounters sound) {
    this.sides = sides;
    base = sides.base;
    other = sides.other;
    int[] counters = sound.indexes();
    boolean counted = counters.length > 0 && sides.counters.get(counters[0]).kind().countsWork();
    baseWork = counted ? base.counts[counters[0]] : new long[0];
    otherWork = counted ? other.counts[counters[0]] : new long[0];
    allHaveWork = counted && isWhole(baseWork) && isWhole(otherWork);
    long shortNs = Quantiles.of(base.timeNs).at(0.25);
    pace = (Quantiles.of(other.timeNs).at(0.25) + 1.0) / (shortNs + 1.0);
    longNs = Tuning.LONG_HEAD * shortNs;
  }

  public int bits(int a, int b) {
    Heads.Messages ours = base.messages();
    Heads.Messages theirs = other.messages();
    return (base.callBefore[a] == other.callBefore[b] ? Tuning.SAME_CALL : 0)
        + (base.callAfter[a] == other.callAfter[b] ? Tuning.SAME_CALL : 0)
        + (ours.bytesBefore()[a] == theirs.bytesBefore()[b] ? Tuning.SAME_DETAIL : 0)
        + (ours.bytesAfter()[a] == theirs.bytesAfter()[b] ? Tuning.SAME_DETAIL : 0)
        + (ours.partners()[a] == theirs.partners()[b] ? Tuning.SAME_DETAIL : 0)
        + ofSize(a, b);
  }

  /** Whether neither the message sizes nor the work speak against a pair. */
  public boolean fits(int a, int b) {
    return base.messages().sameSizes(a, other.messages(), b)
        && (!hasWork(a, b) || ofSize(a, b) > 0);
  }

  public boolean sameMessages(int a, int b) {
    return base.messages().sameSizes(a, other.messages(), b)
        && base.messages().partners()[a] == other.messages().partners()[b];
  }

  /** Whether {@link #besideExtraCall} can be positive for a head. */
  public boolean isLarge(int a) {
    return (baseWork.length > 0 && baseWork[a] > Tuning.LARGE_WORK)
        || (base.timeNs[a] > longNs && !allHaveWork);
  }

  /**
   * For heads of two sites. An extra call changes one of a head's two calls and leaves its work as
   * it was, so a large head may pair by its other call. Where it may not, this is 0 or less.
   */
  public int besideExtraCall(int a, int b) {
    boolean sameSide =
        base.callBefore[a] == other.callBefore[b]
            ? base.messages().bytesBefore()[a] == other.messages().bytesBefore()[b]
            : (base.callAfter[a] == other.callAfter[b]
                && base.messages().bytesAfter()[a] == other.messages().bytesAfter()[b]);
    return sameSide && (hasWork(a, b) ? baseWork[a] > Tuning.LARGE_WORK : base.timeNs[a] > longNs)
        ? ofSize(a, b)
        : 0;
  }

  private static boolean isWhole(long[] column) {
    long bits = 0;
    for (long value : column) {
      bits |= value;
    }
    return bits >= 0;
  }

  private boolean hasWork(int a, int b) {
    return baseWork.length > 0 && baseWork[a] >= 0 && otherWork[b] >= 0;
  }

  /** All sizes within a wide band score the same, so a tie keeps the order. */
  private int ofSize(int a, int b) {
    if (hasWork(a, b)) {
      double ours = (double) (baseWork[a] + Tolerance.SAME_WORK.counts());
      double theirs = (double) (otherWork[b] + Tolerance.SAME_WORK.counts());
      return isWithin(ours, theirs, Tuning.ALIKE_FACTOR)
          ? Tuning.ALIKE_WORK
          : isWithin(ours, theirs, 2) ? 0 : -Tuning.ALIKE_WORK;
    }
    double expected = (double) base.timeNs[a] * pace;
    double found = (double) other.timeNs[b];
    // A noisy node can make any head slow, so a duration speaks for a pair and never against it.
    return Math.max(expected, found) > (double) longNs * pace && isWithin(expected, found, 2)
        ? Tuning.ALIKE_TIME
        : 0;
  }

  private static boolean isWithin(double first, double second, double factor) {
    return first <= factor * second && second <= factor * first;
  }
}
