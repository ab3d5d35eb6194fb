package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * Notices a counter that is wrong throughout one run, as on machines that report 16 times the
 * instructions. It compares distributions, so it needs no pairs.
 */
final class BrokenCounter {
  private static final double LIMIT = Math.log(Tuning.BROKEN_FACTOR);

  private BrokenCounter() {}

  /**
   * Whether small and large bursts alike are off in one direction, and the time does not follow.
   * Beside a sound counter that is not enough, because the same instructions can do eight times the
   * flops. The counter must then also be dead in one run, or count more than the instructions.
   */
  static boolean isBroken(HeadCounts counts, int counter) {
    Quantiles base = Quantiles.of(counts.base[counter]);
    Quantiles other = Quantiles.of(counts.other[counter]);
    if (Math.min(base.count(), other.count()) < Tuning.FEWEST_SAMPLES) {
      return false;
    }
    double low = logRatio(base, other, 0.1);
    double middle = logRatio(base, other, 0.5);
    double high = logRatio(base, other, 0.9);
    if (Math.min(low, Math.min(middle, high)) <= LIMIT
        && Math.max(low, Math.max(middle, high)) >= -LIMIT) {
      return false;
    }
    double time = logRatio(times(counts.baseBursts), times(counts.otherBursts), 0.5);
    return Math.abs(middle - time) > Math.abs(time)
        && (counts.sound.isEmpty() || isImpossible(counts, counter, base, other));
  }

  private static boolean isImpossible(
      HeadCounts counts, int counter, Quantiles base, Quantiles other) {
    int first = counts.sound.getInt(0);
    return Math.min(base.at(0.9), other.at(0.9)) == 0
        || (counts.kind(first) == CounterKind.INSTRUCTIONS
            && counts.kind(counter) == CounterKind.SOME_INSTRUCTIONS
            && Math.max(base.at(0.5), other.at(0.5)) > Quantiles.of(counts.base[first]).at(0.5));
  }

  private static Quantiles times(BurstColumns bursts) {
    return Quantiles.of(bursts.size, burst -> bursts.usefulNs(burst, Part.HEAD));
  }

  private static double logRatio(Quantiles base, Quantiles other, double share) {
    return Math.log((other.at(share) + 1.0) / (base.at(share) + 1.0));
  }
}
