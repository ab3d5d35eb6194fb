package io.prvfuse.heuristics.internal.search;

import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * Counts how many of the pairs that the structure made at one site agree by luck. Luck falls just
 * outside the tolerance as easily as inside it, so the near misses show how much fell inside.
 */
final class StructureLuck {
  private final Evidence evidence;
  private final SiteBursts site;

  // The work of the pairs that are confirmed, and of those of them that are well within the
  // tolerance.
  private double confirmed;
  private double wellWithin;

  // The work of the pairs that differ: those that nearly agree, and those that do plainly other
  // work.
  private double nearMisses;
  private double otherWork;

  // The number of pairs that are confirmed, and of those whose counts are close.
  private int confirmedPairs;
  private int closePairs;

  StructureLuck(Evidence evidence, SiteBursts site) {
    this.evidence = evidence;
    this.site = site;
  }

  /** Counts one pair. */
  void add(int a, int b, Status verdict) {
    long[][] base = site.base().counts;
    long[][] other = site.other().counts;
    double work = (double) evidence.magnitude(base, a);
    if (verdict == Status.CONFIRMED) {
      confirmed += work;
      confirmedPairs++;
      closePairs += evidence.isClose(base, a, other, b) ? 1 : 0;
      wellWithin += isWellWithin(a, b) ? work : 0;
    } else if (verdict == Status.DIFFERS) {
      nearMisses += evidence.agreesWithin(Tuning.NEAR_MISS, base, a, other, b) ? work : 0;
      otherWork += evidence.isOtherWork(base, a, other, b) ? work : 0;
    }
  }

  /** Whether most of the work is plainly other work, and luck explains a real part of the rest. */
  boolean discreditsSite() {
    return confirmed < otherWork
        && confirmed <= Tuning.BEYOND_LUCK * nearMisses / (Tuning.NEAR_MISS - 1);
  }

  /**
   * Whether the structure is plainly right at this site. Some of its pairs must be close, because a
   * loop that is shifted by a step can agree in the anchor throughout.
   */
  boolean vouchesForSite() {
    return confirmedPairs >= Tuning.SOUND_SHARE * site.base().size()
        && 4 * closePairs >= confirmedPairs;
  }

  /** Whether a pair agrees so well that luck seldom does as much. */
  boolean isWellWithin(int a, int b) {
    return evidence.agreesWithin(Tuning.WELL_WITHIN, site.base().counts, a, site.other().counts, b);
  }

  /** The chance that a confirmed pair agrees by luck. */
  float doubt(int a, int b) {
    // Near misses with little plain other work beside them are right, and only slightly off.
    double mispaired = otherWork / (otherWork + nearMisses + 1);
    double lucky = mispaired * nearMisses / (Tuning.NEAR_MISS - 1);
    double share =
        isWellWithin(a, b)
            ? Tuning.WELL_WITHIN / (wellWithin + 1)
            : (1 - Tuning.WELL_WITHIN) / (confirmed - wellWithin + 1);
    return (float) Math.min(1, lucky * share);
  }
}
