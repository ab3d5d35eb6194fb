package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.internal.metrics.GroupTally;
import io.prvfuse.analysis.internal.metrics.Grouping;
import io.prvfuse.api.Column;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Metrics by group.
 *
 * @param <K> what makes a group: a {@link CodeRegion}, a {@link Rank} or a {@link Phase}
 */
public final class MetricReport<K> {
  private static final int MOST_NAMED = 3;

  private final Grouping<K> grouping;
  private final List<Metric> metrics;
  private final Map<K, MetricGroup> groups;
  private final MetricGroup total;
  private final GroupTally<K> tally;

  MetricReport(List<Metric> metrics, GroupTally<K> tally) {
    this(metrics, tally, tally.groups());
  }

  private MetricReport(List<Metric> metrics, GroupTally<K> tally, Map<K, MetricGroup> groups) {
    this.metrics = metrics;
    this.tally = tally;
    this.groups = Collections.unmodifiableMap(groups);
    grouping = tally.grouping();
    total = tally.total();
  }

  /** The groups: regions and phases with the most compute time first, ranks in order. */
  public Map<K, MetricGroup> groups() {
    return groups;
  }

  /** All bursts as one group. */
  public MetricGroup total() {
    return total;
  }

  /** The useful time after failed polls. It is mostly waiting, so no group counts it. */
  public long tailNs() {
    return tally.tailNs();
  }

  /** What the values leave out, in sentences for the user. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    List<MetricValue> mixed =
        total.values().stream().filter(value -> value.otherWork().bursts() > 0).toList();
    if (!mixed.isEmpty()) {
      double most =
          mixed.stream()
              .mapToDouble(value -> value.otherWork().percentOfTime(total.amount()))
              .max()
              .orElseThrow();
      notes.add(
          "Left out of the coverage, because the runs did different work there: up to "
              + percent(most)
              + " of the compute time, for "
              + (mixed.size() > MOST_NAMED
                  ? mixed.size() + " metrics"
                  : mixed.stream().map(MetricValue::metric).collect(Collectors.joining(", ")))
              + ". Estimates would bring those bursts to the same work.");
    }
    if (tailNs() > 0) {
      String counts =
          tally.tailPercents().entrySet().stream()
              .filter(counter -> counter.getValue() >= 1)
              .map(counter -> percent(counter.getValue()) + " of " + counter.getKey())
              .collect(Collectors.joining(", "));
      notes.add(
          "Left out as waiting: the time after failed polls, which is "
              + percent(
                  100.0 * (double) tailNs() / (double) (tailNs() + total.amount().computeNs()))
              + " of the useful time."
              + (counts.isEmpty() ? "" : " These tails also hold " + counts + "."));
    }
    return notes;
  }

  private static String percent(double value) {
    return value < 0.05 ? "under 0.1 %" : String.format(Locale.ROOT, "%.1f %%", value);
  }

  /** A copy with the first groups alone. The total stays that of all. */
  public MetricReport<K> top(int count) {
    Map<K, MetricGroup> first = new LinkedHashMap<>();
    groups.entrySet().stream().limit(count).forEach(e -> first.put(e.getKey(), e.getValue()));
    return new MetricReport<>(metrics, tally, first);
  }

  /** Sets another version or scale of the program beside this one. Group both in the same way. */
  public MetricComparison<K> against(MetricReport<K> other) {
    return new MetricComparison<>(this, other, Integer.MAX_VALUE);
  }

  Grouping<K> grouping() {
    return grouping;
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
            Column.text("assumes"),
            Column.decimal("other_work_percent"),
            Column.decimal("tail_value"),
            Column.decimal("load_balance"),
            Column.text("site"),
            Column.integer("first_ns"),
            Column.integer("last_ns")));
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
    row.add(value.otherWork().percentOfTime(group.amount()));
    row.add(value.tailValue());
    row.add(group.loadBalance());
    row.add(grouping.site(key));
    row.add(group.firstNs());
    row.add(group.lastNs());
    row.replaceAll(cell -> "".equals(cell) ? null : cell);
    return row;
  }
}
