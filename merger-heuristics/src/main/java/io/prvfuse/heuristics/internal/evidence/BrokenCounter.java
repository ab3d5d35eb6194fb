package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.heads.Quantiles;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * Notices a counter that is wrong throughout one run, as on machines that report 16 times the
 * instructions. It compares distributions, so it needs no pairs.
 */
final class BrokenCounter {
  private static final double LIMIT = Math.log(Tuning.BROKEN_FACTOR);

  private BrokenCounter() {}

  /**
   * Whether small and large heads alike are off in one direction, and the time does not follow.
   * Beside a sound counter that is not enough, because the same instructions can do eight times the
   * flops. The counter must then also be dead in one run, or count more than the instructions
   * allow.
   *
   * @param anchor the first shared counter that is sound, or -1
   */
  static boolean isBroken(Sides sides, int counter, int anchor) {
    Quantiles base = Quantiles.of(sides.base.counts[counter]);
    Quantiles other = Quantiles.of(sides.other.counts[counter]);
    double low = logRatio(base, other, 0.1);
    double middle = logRatio(base, other, 0.5);
    double high = logRatio(base, other, 0.9);
    if (Math.min(base.count(), other.count()) < Tuning.FEWEST_SAMPLES
        || (Math.min(low, Math.min(middle, high)) <= LIMIT
            && Math.max(low, Math.max(middle, high)) >= -LIMIT)) {
      return false;
    }
    double time = logRatio(Quantiles.of(sides.base.timeNs), Quantiles.of(sides.other.timeNs), 0.5);
    if (Math.abs(middle - time) <= Math.abs(time)) {
      return false;
    }
    if (anchor < 0 || Math.min(base.at(0.9), other.at(0.9)) == 0) {
      return true;
    }
    double instructions = (double) Quantiles.of(sides.base.counts[anchor]).at(0.5);
    return sides.counters.get(anchor).kind() == CounterKind.INSTRUCTIONS
        && Math.max(base.at(0.5), other.at(0.5))
            > sides.counters.get(counter).kind().mostFor(instructions);
  }

  private static double logRatio(Quantiles base, Quantiles other, double share) {
    return Math.log((other.at(share) + 1.0) / (base.at(share) + 1.0));
  }
}
