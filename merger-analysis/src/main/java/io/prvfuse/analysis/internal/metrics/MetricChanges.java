package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.GroupChange;
import io.prvfuse.analysis.metrics.MetricGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Picks the metrics that explain why a group takes another time in another version. */
public final class MetricChanges {
  // Most other metrics only restate one of these.
  private static final List<String> TELLING =
      List.of(
          "instructions",
          "ipc",
          "clock_rate",
          "l1_mpki",
          "l2_mpki",
          "l3_mpki",
          "branch_mpki",
          "stall_share",
          "vector_share",
          "flops",
          "arithmetic_intensity");
  private static final List<String> TOTALS = List.of("instructions", "flops");
  private static final List<String> OF_FLOPS =
      List.of("flops", "arithmetic_intensity", "vector_share");
  private static final int MOST_NAMED = 4;
  private static final double LEAST_CHANGE = 0.05;
  // Below these levels, even a doubling costs little.
  private static final double LEAST_MPKI = 1;
  private static final double LEAST_SHARE = 0.1;
  private static final double LEAST_FLOPS_PER_INSTRUCTION = 0.01;

  private record Scored(GroupChange.OfMetric change, double score) {}

  private MetricChanges() {}

  /**
   * The largest changes, each relative to the larger of its two values.
   *
   * @param expectedWork the factor by which totals grow under perfect scaling
   */
  public static List<GroupChange.OfMetric> between(
      MetricGroup reference, MetricGroup version, double expectedWork) {
    List<GroupChange.OfMetric> all = new ArrayList<>();
    all.add(
        new GroupChange.OfMetric(
            "load_balance", reference.loadBalance(), version.loadBalance(), false));
    for (String metric : TELLING) {
      all.add(
          new GroupChange.OfMetric(
              metric,
              valueOf(reference, metric),
              valueOf(version, metric),
              isEstimated(reference, metric) || isEstimated(version, metric)));
    }
    if (!doesFlops(reference) && !doesFlops(version)) {
      all.removeIf(change -> OF_FLOPS.contains(change.metric()));
    }
    return all.stream()
        .map(change -> new Scored(change, score(change, expectedWork)))
        .filter(scored -> scored.score() >= LEAST_CHANGE)
        .sorted(Comparator.comparingDouble(scored -> -scored.score()))
        .limit(MOST_NAMED)
        .map(Scored::change)
        .toList();
  }

  /** A metric of a group, or NaN. A total that covers a part of the time is scaled up to all. */
  public static double valueOf(MetricGroup group, String metric) {
    return group
        .value(metric)
        .map(
            value ->
                TOTALS.contains(metric)
                    ? value.value() * 100 / value.covered().percentOfTime(group.amount())
                    : value.value())
        .orElse(Double.NaN);
  }

  /** A group whose flops are not known may do many. */
  private static boolean doesFlops(MetricGroup group) {
    double perInstruction = valueOf(group, "flops") / valueOf(group, "instructions");
    return Double.isNaN(perInstruction) || perInstruction >= LEAST_FLOPS_PER_INSTRUCTION;
  }

  private static boolean isEstimated(MetricGroup group, String metric) {
    return group
        .value(metric)
        .filter(
            value ->
                value.estimated().bursts() > 0
                    || (TOTALS.contains(metric)
                        && value.covered().computeNs() < group.amount().computeNs()))
        .isPresent();
  }

  private static double score(GroupChange.OfMetric change, double expectedWork) {
    double expected = change.reference() * (TOTALS.contains(change.metric()) ? expectedWork : 1);
    double least =
        change.metric().endsWith("_mpki")
            ? LEAST_MPKI
            : change.metric().endsWith("_share") ? LEAST_SHARE : 0;
    double level = Math.max(Math.max(expected, change.version()), least);

    return Math.abs(change.version() - expected) / level;
  }
}
