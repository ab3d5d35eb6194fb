package io.prvfuse.report.internal.page;

import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Status;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.visit.Merge;
import io.prvfuse.report.internal.phases.PhaseParts;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts of the page that are about the program, and not about the merge.
 *
 * @param phases null if none were given and the merge is too large to learn them unasked
 */
record Analyses(TopRegions regions, @Nullable PhaseParts phases) {
  private static final double MOST_PERCENT_DOUBTFUL = 1;
  private static final long MOST_BURSTS_FOR_OWN_PHASES = 300_000;

  /**
   * They join the visit. Only its summary tells whether estimates would help, or whether the merge
   * is small, so either of those takes a further pass.
   */
  static Supplier<Analyses> of(
      Visit visit, Metrics metrics, Optional<Phases> given, TimeWindow window) {
    FusedTable fused = visit.merge();
    Supplier<Analyses> measured = join(visit, metrics, given, window);
    return () -> {
      Analyses first = measured.get();
      FusedTable best = isWellMatched(fused.summary()) ? fused : Merge.of(fused).withEstimates();
      boolean learns =
          given.isEmpty() && fused.summary().total().bursts() <= MOST_BURSTS_FOR_OWN_PHASES;
      if (best.equals(fused) && !learns) {
        return first;
      }
      try (Visit again = Visit.of(best)) {
        return join(
                again, metrics.forRun(best), learns ? Optional.of(Phases.of(fused)) : given, window)
            .get();
      }
    };
  }

  private static Supplier<Analyses> join(
      Visit visit, Metrics metrics, Optional<Phases> phases, TimeWindow window) {
    Supplier<TopRegions> regions = TopRegions.of(metrics, visit);
    Optional<Supplier<PhaseParts>> parts =
        phases.map(learnt -> PhaseParts.of(visit, metrics, learnt, window));
    return () -> new Analyses(regions.get(), parts.map(Supplier::get).orElse(null));
  }

  private static boolean isWellMatched(MergeSummary summary) {
    return summary.runs().stream()
        .filter(run -> !run.addedCounters().isEmpty())
        .map(run -> run.withStatus(Status.DIFFERS).plus(run.withStatus(Status.UNMATCHED)))
        .allMatch(doubtful -> doubtful.percentOfTime(summary.total()) <= MOST_PERCENT_DOUBTFUL);
  }
}
