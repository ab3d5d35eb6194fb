package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.internal.metrics.Grouping;
import io.prvfuse.api.Column;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Metrics by group.
 *
 * @param <K> what makes a group: a {@link CodeRegion} or a {@link Rank}
 */
public final class MetricReport<K> {
  private final Grouping<K> grouping;
  private final List<Metric> metrics;
  private final Map<K, MetricGroup> groups;
  private final MetricGroup total;
  private final long tailNs;

  MetricReport(
      Grouping<K> grouping,
      List<Metric> metrics,
      Map<K, MetricGroup> groups,
      MetricGroup total,
      long tailNs) {
    this.grouping = grouping;
    this.metrics = metrics;
    this.groups = Collections.unmodifiableMap(groups);
    this.total = total;
    this.tailNs = tailNs;
  }

  /** The groups: regions with the most compute time first, ranks in order. */
  public Map<K, MetricGroup> groups() {
    return groups;
  }

  /** All bursts as one group. */
  public MetricGroup total() {
    return total;
  }

  /** The useful time after failed polls. It is mostly waiting, so no group counts it. */
  public long tailNs() {
    return tailNs;
  }

  /** A copy with the first groups alone. The total stays that of all. */
  public MetricReport<K> top(int count) {
    Map<K, MetricGroup> first = new LinkedHashMap<>();
    groups.entrySet().stream().limit(count).forEach(e -> first.put(e.getKey(), e.getValue()));
    return new MetricReport<>(grouping, metrics, first, total, tailNs);
  }

  /** A row for each group and metric. */
  public Table table() {
    List<Column> columns = new ArrayList<>(grouping.columns());
    columns.addAll(
        List.of(
            Column.integer("bursts"),
            Column.integer("compute_ns"),
            Column.decimal("time_percent"),
            Column.text("metric"),
            Column.decimal("value"),
            Column.integer("covered_bursts"),
            Column.decimal("coverage_percent"),
            Column.text("source"),
            Column.decimal("estimated_percent"),
            Column.text("assumes")));
    ListTable table = new ListTable(columns);
    groups.forEach(
        (key, group) -> {
          for (int metric = 0; metric < metrics.size(); metric++) {
            table.add(row(key, group, metric).toArray());
          }
        });
    return table;
  }

  private List<@Nullable Object> row(K key, MetricGroup group, int metric) {
    MetricValue value = group.values().get(metric);
    boolean covered = value.covered().bursts() > 0;
    List<@Nullable Object> row = new ArrayList<>(grouping.cells(key));
    row.add(group.amount().bursts());
    row.add(group.amount().computeNs());
    row.add(group.amount().percentOfTime(total.amount()));
    row.add(value.metric());
    row.add(value.value());
    row.add(value.covered().bursts());
    row.add(value.covered().percentOfTime(group.amount()));
    String source = value.crossRun().bursts() > 0 ? "cross-run" : "one run";
    row.add(covered ? source : null);
    row.add(covered ? value.estimated().percentOfTime(value.covered()) : Double.NaN);
    row.add(String.join("; ", metrics.get(metric).assumptions()));
    row.replaceAll(cell -> "".equals(cell) ? null : cell);
    return row;
  }
}
