package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.Column;
import java.util.Map;

/**
 * One metric on the trace's clock.
 *
 * @param level whether a burst gets the mean of the values, and not a share of them
 * @param byNode the nodes that have it
 */
public record SampledSeries(String name, boolean level, Map<String, IntervalValues> byNode) {
  public Column column() {
    return Column.decimal((level ? "node_mean_" : "apportioned_") + name);
  }
}
