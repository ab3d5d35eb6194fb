package io.prvfuse.api;

/**
 * For each burst of one base thread, the same burst in another run. It shows what the matcher
 * found, whether or not the options let the pair's values be fused.
 */
public interface Pairing {
  /** Whether the burst has a pair. All methods but {@link #verdict} need one. */
  boolean isPaired(int burst);

  /** What the anchor says of the pair. Never {@link Status#ESTIMATED}. */
  Status verdict(int burst);

  /** The evidence that made the pair. */
  Stage stage(int burst);

  /**
   * How unlike the two bursts are, from 0 to 1: the published score in the structural stage, else
   * the anchors' relative difference; NaN where there is neither.
   */
  double score(int burst);

  /** The other run's thread that holds the pair, with that run's own counters. */
  BurstTable sourceTable(int burst);

  /** The pair's index in {@link #sourceTable}. */
  int sourceBurst(int burst);
}
