package io.prvfuse.cli.internal.terminal;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.MetricValue;
import io.prvfuse.api.Amount;
import io.prvfuse.api.internal.SafeText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Lays metrics out for people: a line for each metric, and a column for each group. */
public final class MetricsText {
  private static final String FLOPS = "flops";
  private static final int GROUPS_PER_BLOCK = 6;
  private static final MathContext DIGITS = new MathContext(3);
  private static final String PREFIXES = " kMGTPE";

  private MetricsText() {}

  public static String of(MetricReport<?> report, int shown, boolean byRegion) {
    StringBuilder text = new StringBuilder();
    Amount all = report.total().amount();
    List<List<String>> columns = new ArrayList<>();
    // Waiting does no flops, so those in tails are work that a reader would miss.
    boolean withTails =
        report.total().value(FLOPS).filter(flops -> flops.tailValue() > 0).isPresent();
    columns.add(column("all", report.total(), all, withTails));
    report
        .top(shown)
        .groups()
        .forEach(
            (key, group) -> {
              String heading = byRegion ? "R" + columns.size() : "rank " + key;
              columns.add(column(heading, group, all, withTails));
              if (byRegion) {
                text.append(String.format(Locale.ROOT, "%-4s", heading));
                text.append(SafeText.forTerminal(key.toString())).append('\n');
              }
            });
    if (report.groups().size() > shown) {
      text.append("    and ").append(Wording.count(report.groups().size() - shown, "more region"));
      text.append(" (see --top)\n");
    }
    List<String> labels = new ArrayList<>(List.of("", "compute time", "bursts"));
    report.total().values().forEach(value -> labels.add(value.metric() + marks(value)));
    if (withTails) {
      labels.add("more flops in tails");
    }
    for (int from = 0; from < columns.size(); from += GROUPS_PER_BLOCK) {
      text.append(text.isEmpty() ? "" : "\n");
      text.append(
          block(labels, columns.subList(from, Math.min(columns.size(), from + GROUPS_PER_BLOCK))));
    }
    return text.append(legend(report.total())).toString();
  }

  /** What the figures leave out. */
  public static List<String> notes(MetricReport<?> report) {
    List<String> notes = new ArrayList<>(report.notes());
    MetricGroup total = report.total();
    if (total.values().stream().anyMatch(value -> value.otherWork().bursts() > 0)) {
      notes.set(0, notes.get(0) + " Merge with --scale to get them.");
    }
    if (report.tailNs() > 0) {
      notes.set(notes.size() - 1, notes.get(notes.size() - 1) + " --by burst shows them.");
    }
    String uncovered =
        total.values().stream()
            .filter(value -> value.covered().bursts() + value.otherWork().bursts() == 0)
            .map(MetricValue::metric)
            .collect(Collectors.joining(", "));
    if (!uncovered.isEmpty() && total.amount().bursts() > 0) {
      notes.add(
          "No burst has all counters of "
              + uncovered
              + ". Where sets rotate from burst to burst, --fill estimates them.");
    }
    return notes;
  }

  private static List<String> column(
      String heading, MetricGroup group, Amount all, boolean withTails) {
    List<String> cells = new ArrayList<>();
    cells.add(heading);
    cells.add(Wording.percent(group.amount().computeNs(), all.computeNs()));
    cells.add(Wording.count(group.amount().bursts()));
    for (MetricValue value : group.values()) {
      if (Double.isNaN(value.value())) {
        cells.add("n/a");
      } else if (isPartial(value, group)) {
        long percent = (long) value.covered().percentOfTime(group.amount());
        cells.add(number(value.value()) + " (" + percent + "%)");
      } else {
        cells.add(number(value.value()));
      }
    }
    if (withTails) {
      double flops = group.value(FLOPS).orElseThrow().tailValue();
      cells.add(Double.isNaN(flops) ? "n/a" : number(flops));
    }
    return cells;
  }

  private static boolean isPartial(MetricValue value, MetricGroup group) {
    return value.covered().computeNs() < group.amount().computeNs();
  }

  private static String marks(MetricValue value) {
    String marks =
        (value.crossRun().bursts() > 0 ? "*" : "") + (value.estimated().bursts() > 0 ? "~" : "");
    return marks.isEmpty() ? "" : " " + marks;
  }

  private static String legend(MetricGroup total) {
    List<MetricValue> values = total.values();
    StringBuilder legend = new StringBuilder("\n");
    legend.append(
        values.stream().anyMatch(value -> isPartial(value, total))
            ? "(N%) coverage: the share of the time that the value is from; else it is 100 %\n"
            : "Coverage is 100 % of the compute time.\n");
    if (values.stream().anyMatch(value -> value.crossRun().bursts() > 0)) {
      legend.append("* cross-run: its operands come from several runs\n");
    }
    if (values.stream().anyMatch(value -> value.estimated().bursts() > 0)) {
      legend.append("~ estimated: some operands were scaled or filled in\n");
    }
    return legend.toString();
  }

  private static String block(List<String> labels, List<List<String>> columns) {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < labels.size(); row++) {
      text.append(labels.get(row)).append(" ".repeat(width(labels) - labels.get(row).length()));
      for (List<String> column : columns) {
        String cell = column.get(row);
        text.append(" ".repeat(2 + width(column) - cell.length())).append(cell);
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static int width(List<String> cells) {
    return cells.stream().mapToInt(String::length).max().orElse(0);
  }

  /** Three digits, with an SI prefix from a thousand up. */
  public static String number(double value) {
    if (value == 0) {
      return "0";
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(DIGITS);
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent < -3 || exponent >= 3 * PREFIXES.length()) {
      return String.format(Locale.ROOT, "%.2e", value);
    }
    int prefix = Math.max(0, exponent / 3);
    BigDecimal scaled = rounded.movePointLeft(3 * prefix).setScale(2 - exponent + 3 * prefix);
    return (scaled.toPlainString() + " " + PREFIXES.charAt(prefix)).strip();
  }
}
