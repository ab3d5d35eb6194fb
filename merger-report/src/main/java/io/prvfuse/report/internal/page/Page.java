package io.prvfuse.report.internal.page;

import io.prvfuse.analysis.Efficiency;
import io.prvfuse.analysis.Noise;
import io.prvfuse.analysis.Outliers;
import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.report.internal.html.PageText;
import io.prvfuse.report.internal.phases.PhaseParts;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the data of all parts, and puts it into the template with the scripts and styles. */
public final class Page {

  private static final List<String> SCRIPTS =
      List.of(
          "common",
          "merge",
          "summary",
          "efficiency",
          "bursts",
          "panel",
          "detail",
          "timeline",
          "places",
          "counters",
          "regions",
          "phases",
          "phase-plots",
          "main");

  private Page() {}

  /** The verdict at the top of the page. */
  public record Headline(String level, String answer, String reason, String advice) {}

  private record Efficiencies(double parallel, double loadBalance, double communication) {
    static Efficiencies of(Efficiency base) {
      return new Efficiencies(base.parallel(), base.loadBalance(), base.communication());
    }
  }

  /** All that the page's scripts show. */
  private record Data(
      Overview overview,
      Headline verdict,
      Efficiencies efficiency,
      StatusGrid.Data timeline,
      BurstLanes.Data details,
      SharedCounters counters,
      TopRegions regions,
      @Nullable PhaseParts phases,
      @Nullable TimeWindow window,
      SlowNodes nodes) {}

  /** Lets each part join a visit, and gives the page's text. See {@code HtmlReport}. */
  public static Supplier<String> of(
      Visit visit,
      Supplier<Headline> verdict,
      Supplier<Validation> validation,
      List<String> leftOut,
      Metrics metrics,
      Optional<Phases> phases,
      TimeWindow window) {
    FusedTable fused = visit.merge();
    ShownRuns shown = ShownRuns.of(fused);
    Supplier<StatusGrid> timeline = visit.join(new StatusStrips(fused, shown));
    Supplier<Efficiency> efficiency = Efficiency.of(visit, window);
    Supplier<Noise> noise = Noise.of(visit, window);
    Supplier<Analyses> analyses = Analyses.of(visit, metrics, phases, window);
    Supplier<Outliers> outliers = Outliers.ofBase(visit, window);
    return () -> {
      StatusGrid grid = timeline.get();
      Overview overview = Overview.of(fused);
      Analyses found = analyses.get();
      return PageText.of(
          "report",
          SCRIPTS,
          new Data(
              overview,
              verdict.get(),
              Efficiencies.of(efficiency.get()),
              grid.data(),
              BurstLanes.of(fused, shown, grid.doubtfulNs(), overview),
              SharedCounters.of(validation.get(), noise.get(), leftOut),
              found.regions(),
              found.phases(),
              window.equals(TimeWindow.ALL) ? null : window,
              SlowNodes.of(outliers.get())));
    };
  }
}
