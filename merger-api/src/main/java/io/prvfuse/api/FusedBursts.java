package io.prvfuse.api;

/** One thread of a {@link FusedTable}: the base's bursts with the counters of all runs. */
public interface FusedBursts extends BurstTable {
  /** The same bursts with the base's own counters alone. */
  BurstTable base();

  /** The pairs with one of {@link FusedTable#otherRuns()}. */
  Pairing pairing(int run);

  /** Whether the burst has a pair in a run, but not its values, as the pair is not confirmed. */
  boolean isWithheld(int run, int burst);

  /** How far to trust what a run gave to the burst's tail. A tail is never confirmed. */
  Status tailStatus(int run, int burst);

  /** The number of the run that gave a counter to the burst's head; 0 if it is missing. */
  int origin(int counter, int burst);

  /** Whether the head's value of a counter was worked out and not measured. */
  boolean isEstimate(int counter, int burst);

  /**
   * The lower end of a 90 % interval for what the base would have measured. It is the value itself
   * where the base did measure it. It is {@link #MISSING} where there is no value, or the merge was
   * not asked for intervals.
   */
  long low(int counter, int burst, Part part);

  /** The upper end of the interval of {@link #low}. */
  long high(int counter, int burst, Part part);
}
