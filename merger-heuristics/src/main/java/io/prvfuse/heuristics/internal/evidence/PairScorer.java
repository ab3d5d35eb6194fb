package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.Status;

/** Scores how well two elements of two sequences go together. */
public final class PairScorer {
  /** The score of elements that cannot be a pair. */
  static final int NEVER = -1_000_000;

  private static final int SAME_PLACE = 8;
  private static final int SAME_SIZES = 4;
  private static final int SAME_PARTNERS = 2;
  private static final int SAME_WORK = 8;
  private static final int OTHER_WORK = -7;
  private static final int LARGE_STATE = 4;
  private static final int MOST_FOR_MAGNITUDE = 12;

  /** A burst this much longer than the typical one can be recognised by its time. */
  private static final int LONG_BURST = 8;

  public final BurstSequence base;
  public final BurstSequence other;
  public final Anchor anchor;

  /** The other run's time for one unit of the base's. */
  private final double pace;

  private final long longBurstNs;
  private final long largeWork;

  public PairScorer(BurstSequence base, BurstSequence other, Anchor anchor) {
    this.base = base;
    this.other = other;
    this.anchor = anchor;
    long typical = typicalNs(base);
    pace = (typicalNs(other) + 1.0) / (typical + 1.0);
    longBurstNs = LONG_BURST * typical;
    largeWork = Quantiles.of(base.size, index -> base.work[index]).at(0.5) / 2;
  }

  public boolean samePlace(int a, int b) {
    return base.after[a] == other.after[b] && base.before[a] == other.before[b];
  }

  boolean sameSizes(int a, int b) {
    return base.sizeBefore[a] == other.sizeBefore[b] && base.sizeAfter[a] == other.sizeAfter[b];
  }

  public boolean sameMessages(int a, int b) {
    return sameSizes(a, b) && base.partners[a] == other.partners[b];
  }

  public Status verdict(int a, int b) {
    return anchor.verdict(base.work[a], other.work[b]);
  }

  /** The same place, and nothing that speaks against the pair. */
  public boolean fits(int a, int b) {
    return samePlace(a, b) && sameSizes(a, b) && verdict(a, b) != Status.DIFFERS;
  }

  public int score(int a, int b) {
    boolean sameBefore = base.before[a] == other.before[b];
    boolean sameAfter = base.after[a] == other.after[b];
    if (!sameBefore && !sameAfter) {
      return NEVER;
    }
    Status verdict = verdict(a, b);
    if (sameBefore != sameAfter) {
      return scoreHalfPlace(a, b, verdict);
    }
    int score =
        SAME_PLACE
            + (sameSizes(a, b) ? SAME_SIZES : 0)
            + (base.partners[a] == other.partners[b] ? SAME_PARTNERS : 0);
    // Among many bursts with other messages, some agree by chance; that must not attract a pair.
    return weight(a, b)
        * (score
            + switch (verdict) {
              case CONFIRMED -> sameSizes(a, b) ? scoreSameWork(a) : 1;
              case DIFFERS -> scoreOtherWork(a, b);
              default -> scoreTime(a, b);
            });
  }

  /**
   * Burst mode records a state if it lasts long enough, so small ones come and go by chance. Only
   * the large ones, which every run has, may decide the alignment. Their time does not tell them
   * apart.
   */
  private int weight(int a, int b) {
    return base.fromStates && Math.min(base.work[a], other.work[b]) > largeWork ? LARGE_STATE : 1;
  }

  /** An extra call next to a burst changes one of its two calls, and leaves its work as it was. */
  private int scoreHalfPlace(int a, int b, Status verdict) {
    boolean sameSize =
        base.before[a] == other.before[b]
            ? base.sizeBefore[a] == other.sizeBefore[b]
            : base.sizeAfter[a] == other.sizeAfter[b];
    if (!sameSize) {
      return NEVER;
    }
    if (verdict == Status.CONFIRMED && anchor.tolerance().isDistinctive(base.work[a])) {
      return scoreSameWork(a);
    }
    boolean alike =
        base.timeNs[a] > longBurstNs
            && isWithin(base.timeNs[a] * pace, (double) other.timeNs[b], 2);
    return verdict == Status.UNCHECKED && alike ? scoreTime(a, b) : NEVER;
  }

  /** Times are noisy, so all within a wide band score the same, and a tie keeps the order. */
  private int scoreTime(int a, int b) {
    double expected = base.timeNs[a] * pace;
    double found = (double) other.timeNs[b];
    if (Math.max(expected, found) <= longBurstNs * pace) {
      return 0;
    }
    if (isWithin(expected, found, 2)) {
      return SAME_WORK / 2;
    }
    return isWithin(expected, found, 8) ? 0 : OTHER_WORK / 2;
  }

  public static boolean isWithin(double first, double second, double factor) {
    return first <= factor * second && second <= factor * first;
  }

  /** Work that is a little off, as an allocator's is, still speaks for the pair. */
  private int scoreOtherWork(int a, int b) {
    double ours = (double) base.work[a];
    double theirs = (double) other.work[b];
    if (sameSizes(a, b) && isWithin(ours, theirs, 1.02)) {
      return scoreSameWork(a) - SAME_WORK / 2;
    }
    return isWithin(ours, theirs, 1.1) ? 0 : OTHER_WORK;
  }

  /** The larger a value, the less likely it agrees by chance. */
  private int scoreSameWork(int a) {
    int bitsAboveJitter =
        Long.numberOfLeadingZeros(anchor.tolerance().counts())
            - Long.numberOfLeadingZeros(base.work[a]);
    return SAME_WORK + Math.min(MOST_FOR_MAGNITUDE, Math.max(0, bitsAboveJitter - 4));
  }

  private static long typicalNs(BurstSequence sequence) {
    return Quantiles.of(sequence.size, index -> sequence.timeNs[index]).at(0.25);
  }
}
