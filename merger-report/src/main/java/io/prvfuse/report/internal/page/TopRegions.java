package io.prvfuse.report.internal.page;

import io.prvfuse.analysis.metrics.CodeRegion;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.MetricValue;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The code regions with the most compute time, and their derived metrics.
 *
 * @param count the number of all regions
 * @param total all bursts as one region
 * @param byFunction whether a region is a function, and not the code between two calls
 * @param roofs the machine's limits, by name
 * @param notes what the metrics assume, and what the missing ones lack
 */
record TopRegions(
    List<Heading> metrics,
    List<Region> top,
    int count,
    MetricGroup total,
    boolean byFunction,
    Map<String, Double> roofs,
    List<String> notes) {
  private static final int MOST_REGIONS = 10;
  private static final double MOST_PERCENT_IN_ONE_FUNCTION = 80;

  /** A metric's name and meaning. */
  record Heading(String name, String description) {}

  /** One region, with a value for each metric. */
  record Region(
      CallLabel previous,
      CallLabel next,
      Amount amount,
      double loadBalance,
      List<MetricValue> values) {}

  /** Which grouping reads best shows only at the end, so the visit sums up both. */
  static Supplier<TopRegions> of(Metrics metrics, Visit visit) {
    Supplier<MetricReport<CodeRegion>> functions = metrics.byFunction(visit, 1);
    Supplier<MetricReport<CodeRegion>> regions = metrics.byRegion(visit, 1);
    return () -> of(metrics, functions.get(), regions);
  }

  private static TopRegions of(
      Metrics metrics,
      MetricReport<CodeRegion> functions,
      Supplier<MetricReport<CodeRegion>> regions) {
    // Functions read best, unless the trace names none or nearly all time is in one, such as main.
    boolean byFunction =
        functions.groups().keySet().stream().anyMatch(region -> !region.nextCaller().isEmpty())
            && functions.groups().values().stream()
                .allMatch(
                    group ->
                        group.amount().percentOfTime(functions.total().amount())
                            <= MOST_PERCENT_IN_ONE_FUNCTION);
    MetricReport<CodeRegion> report = byFunction ? functions : regions.get();
    List<Region> top = new ArrayList<>();
    report
        .top(MOST_REGIONS)
        .groups()
        .forEach(
            (region, group) ->
                top.add(
                    new Region(
                        new CallLabel(region.previousCall(), region.previousCaller()),
                        new CallLabel(region.nextCall(), region.nextCaller()),
                        group.amount(),
                        group.loadBalance(),
                        group.values())));
    return new TopRegions(
        metrics.computable().stream()
            .map(metric -> new Heading(metric.name(), metric.description()))
            .toList(),
        top,
        report.groups().size(),
        report.total(),
        byFunction,
        metrics.roofs(),
        Stream.concat(report.notes().stream(), metrics.briefNotes().stream()).toList());
  }
}
