package io.prvfuse.report;

import io.prvfuse.analysis.metrics.Comparison;
import io.prvfuse.analysis.metrics.GroupChange;
import io.prvfuse.analysis.metrics.Version;
import io.prvfuse.api.Column;
import io.prvfuse.api.Row;
import io.prvfuse.api.Table;
import io.prvfuse.report.internal.html.PageText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One HTML page that draws a {@link Comparison}. It asks the network for nothing. */
public final class ComparisonReport {
  private static final int MOST_GROUPS = 11;

  private record Data(boolean weakScaling, List<String> notes, List<VersionData> versions) {}

  /**
   * One version.
   *
   * @param changes the groups that changed most; the reference is set against itself
   * @param groups the number of all groups
   */
  private record VersionData(
      String name,
      int ranks,
      int threads,
      long elapsedNs,
      Map<String, Double> factors,
      Map<String, Long> lostNs,
      List<GroupChange<String>> waiting,
      List<GroupChange<?>> changes,
      int groups) {}

  private ComparisonReport() {}

  /** Makes the page. Save it in UTF-8. */
  public static String text(Comparison<?> comparison) {
    List<VersionData> versions = new ArrayList<>();
    Table table = comparison.table();
    for (Row row : table.rows()) {
      int index = versions.size();
      Version version = comparison.versions().get(index);
      Map<String, Double> factors = new LinkedHashMap<>();
      table.columns().stream()
          .filter(column -> column.type() == Column.Type.DECIMAL)
          .forEach(
              column -> factors.put(column.name(), row.decimal(column.name()).orElse(Double.NaN)));
      List<GroupChange<?>> changes = List.copyOf(comparison.changes(index));
      versions.add(
          new VersionData(
              version.name(),
              version.ranks(),
              version.efficiency().threads(),
              version.efficiency().elapsedNs(),
              factors,
              version.efficiency().lostNs(),
              comparison.waiting(index),
              changes.stream().limit(MOST_GROUPS).toList(),
              changes.size()));
    }
    return PageText.of(
        "compare",
        List.of("common", "compare"),
        new Data(comparison.isWeakScaling(), comparison.notes(), versions));
  }
}
