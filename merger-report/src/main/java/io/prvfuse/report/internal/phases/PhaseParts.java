package io.prvfuse.report.internal.phases;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import java.util.List;
import java.util.function.Supplier;

/** All that the page shows of the phases. */
public record PhaseParts(List<Entry> table, List<PhaseLanes.Lane> lanes, PhaseScatter scatter) {
  /** A row of the table. */
  record Entry(Phase phase, MetricGroup group) {}

  public static Supplier<PhaseParts> of(
      Visit visit, Metrics metrics, Phases phases, TimeWindow window) {
    Supplier<MetricReport<Phase>> report = metrics.byPhase(visit, phases);
    Supplier<List<PhaseLanes.Lane>> lanes =
        visit.join(new PhaseLanes(visit.run().threads(), phases.in(visit.run()), window));
    return () ->
        new PhaseParts(
            report.get().groups().entrySet().stream()
                .map(group -> new Entry(group.getKey(), group.getValue()))
                .toList(),
            lanes.get(),
            PhaseScatter.of(phases.sample(), window));
  }
}
