package io.prvfuse.cli.internal.terminal;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.MetricValue;
import io.prvfuse.analysis.metrics.Rank;
import io.prvfuse.api.internal.SafeText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays metrics out for people: a line for each metric, and a column for each group. Where two
 * reports are compared, each cell holds both values.
 */
public final class MetricsText {
  private static final List<String> LEADING =
      List.of(
          "ipc",
          "flops_per_second",
          "arithmetic_intensity",
          "vector_share",
          "stall_share",
          "l1_miss_rate",
          "l3_miss_rate");
  private static final int VALUES_PER_LINE = 6;
  private static final MathContext DIGITS = new MathContext(3);
  private static final String PREFIXES = " kMGTPE";

  private record Line(String label, Function<MetricGroup, String> cell) {}

  private MetricsText() {}

  public static <K> String of(List<MetricReport<K>> reports, int shown, boolean spansRanks) {
    List<MetricGroup> totals = reports.stream().map(MetricReport::total).toList();
    List<Line> lines = lines(totals, spansRanks);
    List<List<String>> columns = new ArrayList<>();
    columns.add(column("all", lines, reports, MetricReport::total));
    StringBuilder text = new StringBuilder();
    for (K key : keys(reports, shown)) {
      String heading = heading(key, columns.size());
      columns.add(column(heading, lines, reports, report -> report.groups().get(key)));
      if (spansRanks) {
        text.append(caption(heading, key));
      }
    }
    int more = keys(reports, Integer.MAX_VALUE).size() - (columns.size() - 1);
    if (more > 0) {
      text.append("    and ").append(Wording.count(more, "more group")).append(" (see --top)\n");
    }
    List<String> labels = Stream.concat(Stream.of(""), lines.stream().map(Line::label)).toList();
    int perBlock = VALUES_PER_LINE / reports.size();
    for (int from = 0; from < columns.size(); from += perBlock) {
      text.append(text.isEmpty() ? "" : "\n");
      text.append(
          block(labels, columns.subList(from, Math.min(columns.size(), from + perBlock)))
              .replaceAll("(?m) +$", ""));
    }
    return text.append(legend(totals)).toString();
  }

  /** Each phase with its share of the time, when it runs, and its load balance. */
  public static String ofPhases(MetricReport<Phase> report) {
    StringBuilder text = new StringBuilder("\nPhases\n");
    report
        .groups()
        .forEach(
            (phase, group) ->
                text.append(caption(heading(phase, 0), phase))
                    .append(
                        "    "
                            + Wording.percent(
                                group.amount().computeNs(), report.total().amount().computeNs()))
                    .append(" of the compute time, from " + Wording.duration(group.firstNs()))
                    .append(" to " + Wording.duration(group.lastNs()))
                    .append(", load balance " + number(group.loadBalance()) + "\n"));
    return text.toString();
  }

  /** A short name for a group, which is the n-th that is shown. */
  static String heading(Object key, int position) {
    if (key instanceof Phase phase) {
      return phase.equals(Phase.NONE) ? "-" : "P" + phase.number();
    }
    return key instanceof Rank ? "rank " + key : "R" + position;
  }

  /** A line that says what a heading stands for. A phase's traits get a second. */
  static String caption(String heading, Object key) {
    String text =
        key instanceof Phase phase && !phase.place().isEmpty()
            ? SafeText.forTerminal(phase.place())
                + "\n    "
                + Wording.wrapped(phase.traits()).replace("\n", "\n    ")
            : SafeText.forTerminal(key.toString());
    return String.format(Locale.ROOT, "%-4s", heading) + text + "\n";
  }

  private static <K> List<K> keys(List<MetricReport<K>> reports, int shown) {
    return reports.get(0).against(reports.get(reports.size() - 1)).top(shown).groups();
  }

  private static List<Line> lines(List<MetricGroup> totals, boolean spansRanks) {
    List<Line> lines = new ArrayList<>();
    // Two programs have different totals, so their shares would not show which one is faster.
    long allNs = totals.get(0).amount().computeNs();
    lines.add(
        new Line(
            "compute time",
            group ->
                totals.size() > 1
                    ? Wording.duration(group.amount().computeNs())
                    : Wording.percent(group.amount().computeNs(), allNs)));
    lines.add(new Line("bursts", group -> Wording.count(group.amount().bursts())));
    if (spansRanks) {
      lines.add(new Line("load balance", group -> number(group.loadBalance())));
      lines.add(new Line("first runs at", group -> moment(group, group.firstNs())));
      lines.add(new Line("last ends at", group -> moment(group, group.lastNs())));
    }
    List<String> names = values(totals).map(MetricValue::metric).distinct().toList();
    List<String> leading = LEADING.stream().filter(names::contains).toList();
    leading.forEach(name -> lines.add(line(name, totals)));
    if (!leading.isEmpty() && names.size() > LEADING.size()) {
      lines.add(new Line("", group -> ""));
    }
    names.stream()
        .filter(name -> !leading.contains(name))
        .forEach(name -> lines.add(line(name, totals)));
    // Waiting does no flops, so those in tails are work that a reader would miss.
    if (values(totals).anyMatch(value -> value.metric().equals("flops") && value.tailValue() > 0)) {
      lines.add(
          new Line(
              "more flops in tails",
              group ->
                  number(group.value("flops").map(MetricValue::tailValue).orElse(Double.NaN))));
    }
    return lines;
  }

  private static String moment(MetricGroup group, long ns) {
    return group.amount().bursts() == 0 ? "n/a" : Wording.duration(ns);
  }

  private static Line line(String metric, List<MetricGroup> totals) {
    List<MetricValue> own = values(totals).filter(value -> value.metric().equals(metric)).toList();
    String marks =
        (own.stream().anyMatch(MetricsText::isCrossRun) ? "*" : "")
            + (own.stream().anyMatch(MetricsText::isEstimated) ? "~" : "");
    return new Line(
        (metric + " " + marks).strip(),
        group -> group.value(metric).map(value -> cell(value, group)).orElse("n/a"));
  }

  private static String cell(MetricValue value, MetricGroup group) {
    long percent = (long) value.covered().percentOfTime(group.amount());
    boolean showsCoverage = !Double.isNaN(value.value()) && isPartial(value, group);
    return number(value.value()) + (showsCoverage ? " (" + percent + "%)" : "");
  }

  private static <K> List<String> column(
      String heading,
      List<Line> lines,
      List<MetricReport<K>> reports,
      Function<MetricReport<K>, @Nullable MetricGroup> groupOf) {
    List<String> cells = new ArrayList<>(List.of(heading));
    for (Line line : lines) {
      cells.add(
          line.label().isEmpty()
              ? ""
              : reports.stream()
                  .map(groupOf)
                  .map(group -> group == null ? "n/a" : line.cell().apply(group))
                  .collect(Collectors.joining(" -> ")));
    }
    return cells;
  }

  private static Stream<MetricValue> values(List<MetricGroup> groups) {
    return groups.stream().flatMap(group -> group.values().stream());
  }

  private static boolean isPartial(MetricValue value, MetricGroup group) {
    return value.covered().computeNs() < group.amount().computeNs();
  }

  private static boolean isCrossRun(MetricValue value) {
    return value.crossRun().bursts() > 0;
  }

  private static boolean isEstimated(MetricValue value) {
    return value.estimated().bursts() > 0;
  }

  private static String legend(List<MetricGroup> totals) {
    Predicate<MetricGroup> partial =
        total -> total.values().stream().anyMatch(value -> isPartial(value, total));
    return "\n"
        + (totals.size() > 1
            ? "A -> B: A is the first program's value, and B that of --against\n"
            : "")
        + (totals.stream().anyMatch(partial)
            ? "(N%) coverage: the share of the time that the value is from; else it is 100 %\n"
            : "Coverage is 100 % of the compute time.\n")
        + (values(totals).anyMatch(MetricsText::isCrossRun)
            ? "* cross-run: its operands come from several runs\n"
            : "")
        + (values(totals).anyMatch(MetricsText::isEstimated)
            ? "~ estimated: some operands were worked out, not measured\n"
            : "");
  }

  static String block(List<String> labels, List<List<String>> columns) {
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
    if (value == 0 || Double.isNaN(value)) {
      return value == 0 ? "0" : "n/a";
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
