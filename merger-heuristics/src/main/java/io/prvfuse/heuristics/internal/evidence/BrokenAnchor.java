package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.Part;
import io.prvfuse.api.internal.BurstColumns;

/**
 * Notices a counter that is wrong throughout one run, as on machines that report 16 times the
 * instructions. It compares distributions, not pairs, since a broken anchor would mislead the
 * pairing.
 */
final class BrokenAnchor {
  private static final int FEWEST_VALUES = 3;
  private static final double LIMIT = Math.log(1.5);

  private BrokenAnchor() {}

  /**
   * Whether small and large bursts alike are off in one direction, and the time does not follow.
   */
  static boolean isBroken(Anchor anchor, BurstColumns base, BurstColumns other) {
    Quantiles countsA = Quantiles.of(base.size, burst -> anchor.ofBase(base, burst));
    Quantiles countsB = Quantiles.of(other.size, burst -> anchor.ofOther(other, burst));
    if (Math.min(countsA.count(), countsB.count()) < FEWEST_VALUES) {
      return false;
    }
    double low = logRatio(countsA, countsB, 0.1);
    double middle = logRatio(countsA, countsB, 0.5);
    double high = logRatio(countsA, countsB, 0.9);
    if (Math.min(low, Math.min(middle, high)) <= LIMIT
        && Math.max(low, Math.max(middle, high)) >= -LIMIT) {
      return false;
    }
    double time =
        logRatio(
            Quantiles.of(base.size, burst -> base.usefulNs(burst, Part.HEAD)),
            Quantiles.of(other.size, burst -> other.usefulNs(burst, Part.HEAD)),
            0.5);
    return Math.abs(middle - time) > Math.abs(time);
  }

  private static double logRatio(Quantiles base, Quantiles other, double share) {
    return Math.log((other.at(share) + 1.0) / (base.at(share) + 1.0));
  }
}
