package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.report.HtmlReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The HTML report of {@code merge} and {@code validate}. */
public final class ReportAddOn implements MergeAddOn {
  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page that shows how far the merge can be trusted.")
  private @Nullable Path file;

  private final Supplier<MetricDefinitions> loader;
  private final Supplier<Optional<Phases>> phases;
  private final WindowOptions window;
  private @Nullable MetricDefinitions definitions;
  private Supplier<String> page = () -> "";

  /** The loader is asked only if a report is wanted. */
  public ReportAddOn(
      Supplier<MetricDefinitions> loader, Supplier<Optional<Phases>> phases, WindowOptions window) {
    this.phases = phases;
    this.window = window;
    this.loader = loader;
  }

  @Override
  public boolean writesFiles() {
    return file != null;
  }

  @Override
  public void reserve(Outputs outputs) {
    if (file == null) {
      return;
    }
    TableOutputOptions.requirePageName(file);

    definitions = loader.get();
    outputs.reserve(file);
  }

  @Override
  public void join(Visit visit, Outputs outputs) {
    if (file != null) {
      page = report(visit.merge()).text(visit);
    }
  }

  @Override
  public List<Path> write(Outputs outputs) {
    if (file == null) {
      return List.of();
    }
    outputs.write(file, page.get());
    return List.of(file);
  }

  /** Writes the report, if one is wanted, with a validation that is already made. */
  public void write(
      FusedTable fused, Validation validation, List<String> leftOut, Outputs outputs) {
    if (file != null) {
      outputs.write(file, report(fused).withValidation(validation, leftOut).text());
    }
  }

  private HtmlReport report(FusedTable fused) {
    HtmlReport report =
        HtmlReport.of(fused)
            .withMetrics(Metrics.of(fused, Objects.requireNonNull(definitions)))
            .withWindow(window.get());
    return phases.get().map(report::withPhases).orElse(report);
  }
}
