package io.prvfuse.analysis.metrics;

import java.util.List;

/**
 * How one group differs between a reference and another version. Times are means over the threads,
 * so those of all groups and of the waiting add up to the elapsed time.
 *
 * @param <K> what makes a group
 * @param lostNs how much longer it takes than the reference would under perfect scaling; below 0 if
 *     it gained time
 * @param metrics those that changed most, the largest change first
 */
public record GroupChange<K>(
    K group, long referenceNs, long versionNs, long lostNs, List<OfMetric> metrics) {
  /** Copies the list. */
  public GroupChange {
    metrics = List.copyOf(metrics);
  }

  /**
   * One metric's two values.
   *
   * @param estimated whether one of them rests on an estimate
   */
  public record OfMetric(String metric, double reference, double version, boolean estimated) {}
}
