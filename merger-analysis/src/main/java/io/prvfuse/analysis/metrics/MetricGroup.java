package io.prvfuse.analysis.metrics;

import io.prvfuse.api.Amount;
import java.util.List;
import java.util.Optional;

/**
 * The metrics of a group of bursts.
 *
 * @param amount the group's bursts and compute time
 * @param values one for each of {@link Metrics#computable()}
 * @param loadBalance the threads' mean compute time in the group over the largest; NaN for a rank
 * @param firstNs when its first head began
 * @param lastNs when its last head ended
 */
public record MetricGroup(
    Amount amount, List<MetricValue> values, double loadBalance, long firstNs, long lastNs) {

  /** Copies the list. */
  public MetricGroup {
    values = List.copyOf(values);
  }

  /** A group whose times are not known, and read as 0. */
  public MetricGroup(Amount amount, List<MetricValue> values, double loadBalance) {
    this(amount, values, loadBalance, 0, 0);
  }

  /** A group with no load balance. */
  public MetricGroup(Amount amount, List<MetricValue> values) {
    this(amount, values, Double.NaN);
  }

  /** The value of a metric, if the run's counters allow it. */
  public Optional<MetricValue> value(String metric) {
    return values.stream().filter(value -> value.metric().equals(metric)).findFirst();
  }
}
