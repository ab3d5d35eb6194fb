package io.prvfuse.analysis.internal.holdout;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Part;

/** Adds up how far merged values are from the truth, and how often their intervals hold it. */
final class FitSums {
  private double truth;
  private double error;
  private double width;
  private double work;
  private double workHeld;
  private double bursts;
  private double burstsHeld;

  /** Counts one head, unless it lacks the value or its truth. */
  void add(FusedBursts merged, int counter, int burst, long wanted, double weight, int counted) {
    long got = counter < 0 ? BurstTable.MISSING : merged.count(counter, burst, Part.HEAD);
    if (got == BurstTable.MISSING || wanted == BurstTable.MISSING) {
      return;
    }
    truth += (double) wanted;
    error += (double) Math.abs(got - wanted);
    long low = merged.low(counter, burst, Part.HEAD);
    if (low != BurstTable.MISSING) {
      long high = merged.high(counter, burst, Part.HEAD);
      int held = low <= wanted && wanted <= high ? 1 : 0;
      width += (double) (high - low);
      work += weight;
      workHeld += held * weight;
      bursts += counted;
      burstsHeld += held * counted;
    }
  }

  void add(FitSums more) {
    truth += more.truth;
    error += more.error;
    width += more.width;
    work += more.work;
    workHeld += more.workHeld;
    bursts += more.bursts;
    burstsHeld += more.burstsHeld;
  }

  Holdout.Fit fit() {
    return new Holdout.Fit(
        percent(error, truth),
        percent(workHeld, work),
        percent(burstsHeld, bursts),
        work == 0 ? Double.NaN : percent(width, truth));
  }

  private static double percent(double part, double whole) {
    return whole == 0 ? Double.NaN : 100 * part / whole;
  }
}
