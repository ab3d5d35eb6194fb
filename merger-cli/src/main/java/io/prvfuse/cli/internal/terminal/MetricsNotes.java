package io.prvfuse.cli.internal.terminal;

import io.prvfuse.analysis.metrics.CodeRegion;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.MetricValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the figures of {@code metrics} leave out, with the options that would help. */
public final class MetricsNotes {
  private static final double MOSTLY_SHARED_PERCENT = 80;
  private static final double MOSTLY_NAMED_PERCENT = 50;

  private MetricsNotes() {}

  /** The notes of one report, or of two that are compared. */
  public static <K> List<String> of(List<MetricReport<K>> reports, boolean byLine) {
    List<String> notes = new ArrayList<>(of(reports.get(0)));
    if (reports.size() > 1) {
      of(reports.get(1)).forEach(note -> notes.add("--against: " + note));
      double shared = reports.get(0).against(reports.get(1)).sharedPercent();
      if (shared < MOSTLY_SHARED_PERCENT) {
        notes.add(
            "Only "
                + (int) shared
                + " % of the compute time is in groups that both programs have."
                + (byLine ? " If their line numbers differ, use --by function." : ""));
      }
      notes.add(
          "These times are sums over the threads. prvfuse compare gives the speedup and its causes.");
    }
    return notes;
  }

  /** What to say of groups by caller, if most of a trace's compute time has none. */
  public static Optional<String> lackOfCallers(List<? extends MetricReport<?>> reports) {
    double percent =
        reports.stream()
            .filter(report -> report.total().amount().computeNs() > 0)
            .mapToDouble(MetricsNotes::percentWithCallers)
            .min()
            .orElse(100);
    if (percent >= MOSTLY_NAMED_PERCENT) {
      return Optional.empty();
    }
    return Optional.of(
        "the trace names no callers"
            + (percent > 0 ? " for " + (int) (100 - percent) + " % of the compute time" : "")
            + ", so those groups are pairs of MPI calls at any --caller-level.\n"
            + "--by phase needs no callers. To get them, switch on <callers> in extrae.xml and link with -g.");
  }

  private static double percentWithCallers(MetricReport<?> report) {
    return report.groups().entrySet().stream()
        .filter(
            group ->
                group.getKey() instanceof CodeRegion region
                    && !(region.previousCaller().isEmpty() && region.nextCaller().isEmpty()))
        .mapToDouble(group -> group.getValue().amount().percentOfTime(report.total().amount()))
        .sum();
  }

  private static List<String> of(MetricReport<?> report) {
    List<String> notes = new ArrayList<>(report.notes());
    MetricGroup total = report.total();
    if (total.values().stream().anyMatch(value -> value.otherWork().bursts() > 0)) {
      notes.set(0, notes.get(0) + " --estimate gives them.");
    }
    if (report.tailNs() > 0) {
      notes.add(notes.remove(notes.size() - 1) + " --by burst shows them.");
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
}
