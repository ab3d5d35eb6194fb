package io.prvfuse.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The rows of the Markdown table that the benchmark prints for one case. Each time is also given as
 * a ratio to the times that were measured in turns with it.
 *
 * @param costs by the command's name, the baseline first
 */
record Results(Case of, Map<String, Cost> costs) {
  static final String MERGE = "merge";
  static final String OTHER_BUILD = "merge, other build";

  private static final String ROW = "| %-9s | %-24s | %7s | %11s | %10s | %7s | %7s |";

  static final String HEADING =
      ROW.formatted("Case", "Command", "Seconds", "Processor s", "/ baseline", "/ merge", "Peak MB")
          + "\n|---|---|--:|--:|--:|--:|--:|";

  List<String> lines() {
    return costs.entrySet().stream().map(row -> line(row.getKey(), row.getValue())).toList();
  }

  private String line(String command, Cost cost) {
    Cost merge = costs.get(MERGE);
    return ROW.formatted(
        of.name().toLowerCase(Locale.ROOT),
        command,
        number(cost.seconds()),
        number(cost.processorSeconds()),
        number(cost.seconds() / costs.values().iterator().next().seconds()),
        merge == null ? "" : number(cost.seconds() / merge.seconds()),
        cost.peakBytes() / 1_000_000);
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
