package io.prvfuse.report.internal.page;

import io.prvfuse.analysis.metrics.CodeRegion;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.MetricValue;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.Amount;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The code regions with the most compute time, and their derived metrics.
 *
 * @param count the number of all regions
 * @param total all bursts as one region
 * @param notes what the metrics assume, and what the missing ones lack
 */
record TopRegions(
    List<Heading> metrics, List<Region> top, int count, MetricGroup total, List<String> notes) {
  private static final int MOST_REGIONS = 10;

  /** A metric's name and meaning. */
  record Heading(String name, String description) {}

  /** One region, with a value for each metric. */
  record Region(CallLabel previous, CallLabel next, Amount amount, List<MetricValue> values) {}

  static TopRegions of(Metrics metrics) {
    MetricReport<CodeRegion> report = metrics.byRegion();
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
                        group.values())));
    return new TopRegions(
        metrics.computable().stream()
            .map(metric -> new Heading(metric.name(), metric.description()))
            .toList(),
        top,
        report.groups().size(),
        report.total(),
        Stream.concat(report.notes().stream(), metrics.notes().stream()).toList());
  }
}
