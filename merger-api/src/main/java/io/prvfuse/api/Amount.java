package io.prvfuse.api;

/** A number of bursts, and the useful time of their heads. */
public record Amount(long bursts, long computeNs) {
  /** No bursts. */
  public static final Amount ZERO = new Amount(0, 0);

  /** The sum of both amounts. */
  public Amount plus(Amount other) {
    return new Amount(bursts + other.bursts, computeNs + other.computeNs);
  }

  /** This amount's percentage of a whole's bursts; 0 of an empty whole. */
  public double percentOfBursts(Amount whole) {
    return whole.bursts == 0 ? 0 : 100.0 * bursts / whole.bursts;
  }

  /** This amount's percentage of a whole's compute time; 0 of an empty whole. */
  public double percentOfTime(Amount whole) {
    return whole.computeNs == 0 ? 0 : 100.0 * computeNs / whole.computeNs;
  }
}
