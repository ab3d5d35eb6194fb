package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.option.PhaseOption;
import io.prvfuse.cli.internal.option.TraceFormat;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.cli.internal.terminal.MetricsText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.paraver.Views;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;

/** The phases of {@code merge}, which its table, its trace, its report and its summary share. */
public final class PhasesAddOn implements MergeAddOn {
  @Mixin PhaseOption option = new PhaseOption();

  private final MergeOutputs files;
  private final MetricsAddOn metrics;
  private final WindowOptions window;
  private Optional<Phases> phases = Optional.empty();
  private Optional<Phasing> phasing = Optional.empty();
  private Supplier<String> summary = () -> "";

  public PhasesAddOn(MergeOutputs files, MetricsAddOn metrics, WindowOptions window) {
    this.files = files;
    this.metrics = metrics;
    this.window = window;
  }

  public boolean isWanted() {
    return option.isWanted();
  }

  @Override
  public void reserve(Outputs outputs) {
    view().ifPresent(outputs::reserve);
  }

  /** Learns the phases if they are wanted. It comes before any output joins the visit. */
  public void learn(FusedTable fused, Terminal terminal) {
    if (isWanted()) {
      phases = Optional.of(PhaseOption.learn(List.of(fused), terminal));
      phasing = phases.map(learnt -> learnt.in(fused));
      if (files.hasTrace() && view().isEmpty()) {
        terminal.warn(
            "the merged OTF2 archive gets no phases. The table and the report have them.");
      }
    }
  }

  public Optional<Phases> phases() {
    return phases;
  }

  public Optional<Phasing> phasing() {
    return phasing;
  }

  @Override
  public void join(Visit visit, Outputs outputs) {
    if (phases.isPresent()) {
      Supplier<MetricReport<Phase>> report =
          Metrics.of(visit.run(), MetricDefinitions.builtIn().only(List.of()))
              .window(window.get())
              .byPhase(visit, phases.get());
      summary = () -> MetricsText.ofPhases(report.get());
    }
  }

  @Override
  public List<Path> write(Outputs outputs) {
    view().ifPresent(file -> Views.writePhases(phasing.orElseThrow(), file, outputs));
    return metrics.viewFolder().isPresent() ? List.of() : view().stream().toList();
  }

  /** A few lines for each phase; none if phases are not wanted. */
  public String summary() {
    return summary.get();
  }

  /** The Paraver view goes with the other views, or else beside the trace. */
  private Optional<Path> view() {
    Optional<Path> beside =
        files
            .trace()
            .filter(trace -> TraceFormat.of(trace) != TraceFormat.OTF2)
            .map(trace -> Path.of(trace.toString().replaceFirst("\\.prv(\\.gz)?$", ".phases.cfg")));
    return metrics
        .viewFolder()
        .map(folder -> folder.resolve("phases.cfg"))
        .or(() -> beside)
        .filter(file -> isWanted());
  }
}
