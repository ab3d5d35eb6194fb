package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.internal.metrics.MetricChanges;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Column;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of two versions or scales of a program, side by side. Groups are paired by their
 * names and no burst is matched, so the two may differ in their input and their number of ranks.
 *
 * @param <K> what makes a group: a {@link CodeRegion}, a {@link Rank} or a {@link Phase}
 */
public final class MetricComparison<K> {
  private final MetricReport<K> first;
  private final MetricReport<K> second;
  private final int top;

  MetricComparison(MetricReport<K> first, MetricReport<K> second, int top) {
    this.first = first;
    this.second = second;
    this.top = top;
  }

  /** A copy with only the groups that are among the first of either report. */
  public MetricComparison<K> top(int count) {
    return new MetricComparison<>(first, second, count);
  }

  /** The first report's groups, and then those that only the second has. */
  public List<K> groups() {
    return Stream.of(first, second)
        .flatMap(report -> report.groups().keySet().stream().limit(top))
        .distinct()
        .toList();
  }

  /** The metrics that either report has. */
  public List<String> metrics() {
    return Stream.of(first, second)
        .flatMap(report -> report.total().values().stream())
        .map(MetricValue::metric)
        .distinct()
        .toList();
  }

  /** The share of the compute time in groups that both have, in the report where it is smaller. */
  public double sharedPercent() {
    return Math.min(sharedPercent(first, second), sharedPercent(second, first));
  }

  private static <K> double sharedPercent(MetricReport<K> own, MetricReport<K> other) {
    return own.groups().entrySet().stream()
        .filter(group -> other.groups().containsKey(group.getKey()))
        .map(group -> group.getValue().amount())
        .reduce(Amount.ZERO, Amount::plus)
        .percentOfTime(own.total().amount());
  }

  /**
   * The groups by the time that they gained or lost, the most first.
   *
   * @param expectedWork the factor by which the work is meant to grow
   */
  List<GroupChange<K>> changes(int firstThreads, int secondThreads, double expectedWork) {
    MetricGroup absent = new MetricGroup(Amount.ZERO, List.of());
    List<GroupChange<K>> changes = new ArrayList<>();
    for (K key : groups()) {
      MetricGroup before = first.groups().getOrDefault(key, absent);
      MetricGroup after = second.groups().getOrDefault(key, absent);
      changes.add(
          new GroupChange<>(
              key,
              before.amount().computeNs() / firstThreads,
              after.amount().computeNs() / secondThreads,
              Math.round(
                  ((double) after.amount().computeNs()
                          - expectedWork * (double) before.amount().computeNs())
                      / secondThreads),
              MetricChanges.between(before, after, expectedWork)));
    }
    changes.sort(Comparator.comparingLong(change -> -Math.abs(change.lostNs())));
    return List.copyOf(changes);
  }

  /** A row for each group and metric. A group's size and load balance come first, as metrics. */
  public Table table() {
    ListTable table = new ListTable(columns());
    groups().forEach(key -> rows(key).forEach(table::add));
    return table;
  }

  List<Column> columns() {
    List<Column> columns = new ArrayList<>(first.grouping().columns());
    columns.add(Column.text("metric"));
    Stream.of(
            "value",
            "against_value",
            "ratio",
            "coverage_percent",
            "against_coverage_percent",
            "estimated_percent",
            "against_estimated_percent")
        .map(Column::decimal)
        .forEach(columns::add);
    return columns;
  }

  List<@Nullable Object[]> rows(K key) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    rows.add(row(key, "compute_ns", group -> (double) group.amount().computeNs()));
    rows.add(row(key, "bursts", group -> (double) group.amount().bursts()));
    if (first.grouping().spansRanks()) {
      rows.add(row(key, "load_balance", MetricGroup::loadBalance));
    }
    for (String metric : metrics()) {
      rows.add(
          row(
              key,
              metric,
              group -> group.value(metric).map(MetricValue::value).orElse(Double.NaN)));
    }
    return rows;
  }

  private @Nullable Object[] row(K key, String metric, ToDoubleFunction<MetricGroup> figure) {
    List<@Nullable Object> row = new ArrayList<>(first.grouping().cells(key));
    row.replaceAll(cell -> "".equals(cell) ? null : cell);
    row.add(metric);
    List<Double> values = ofBoth(key, figure);
    row.addAll(values);
    row.add(values.get(1) / values.get(0));
    row.addAll(
        ofBoth(
            key,
            group ->
                group
                    .value(metric)
                    .map(value -> value.covered().percentOfTime(group.amount()))
                    .orElse(Double.NaN)));
    row.addAll(
        ofBoth(
            key,
            group ->
                group
                    .value(metric)
                    .map(value -> value.estimated().percentOfTime(value.covered()))
                    .orElse(Double.NaN)));
    return row.toArray();
  }

  private List<Double> ofBoth(K key, ToDoubleFunction<MetricGroup> figure) {
    return Stream.of(first, second)
        .map(
            report ->
                Optional.ofNullable(report.groups().get(key))
                    .map(figure::applyAsDouble)
                    .orElse(Double.NaN))
        .toList();
  }
}
