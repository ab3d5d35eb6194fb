package io.prvfuse.heuristics.internal.learn;

/**
 * What the base would have counted on a head or a tail.
 *
 * @param low the lower end of a 90 % interval
 * @param error how far off the count is expected to be
 */
public record Estimate(double count, double low, double high, double error) {
  static Estimate of(double count, Margin margin) {
    return new Estimate(count, count - margin.bound(), count + margin.bound(), margin.mean());
  }

  /** The same count, with an interval and an error that are smaller by a factor. */
  public Estimate narrowed(double factor) {
    return new Estimate(
        count, count - (count - low) * factor, count + (high - count) * factor, error * factor);
  }

  /** Halfway to another count that is as likely, with an interval that holds both. */
  Estimate or(double other) {
    double middle = (count + other) / 2;
    return new Estimate(
        middle,
        Math.min(low, other),
        Math.max(high, other),
        Math.max(error, Math.abs(other - middle)));
  }

  /** The same count, with an interval that also holds two further counts. */
  Estimate reaching(double one, double other) {
    double newLow = Math.min(low, Math.min(one, other));
    double newHigh = Math.max(high, Math.max(one, other));
    return new Estimate(
        count, newLow, newHigh, Math.max(error, (newHigh - newLow - high + low) / 4));
  }

  /** The same, with nothing above a limit. */
  public Estimate atMost(double most) {
    return high <= most
        ? this
        : new Estimate(Math.min(count, most), Math.min(low, most), most, Math.min(error, most));
  }

  /** The same count, with an interval that stays within limits as far as it can. */
  Estimate within(double least, double most) {
    double newLow = Math.min(count, Math.max(low, least));
    double newHigh = Math.max(count, Math.min(high, most));
    return new Estimate(count, newLow, newHigh, Math.min(error, (newHigh - newLow) / 4));
  }

  /** The same count, with a further, independent cause of error. */
  Estimate widened(Margin margin) {
    return new Estimate(
        count,
        count - Math.hypot(count - low, margin.bound()),
        count + Math.hypot(high - count, margin.bound()),
        Math.max(error, margin.mean()));
  }
}
