package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.report.HtmlReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
  private @Nullable MetricDefinitions definitions;
  private Supplier<String> page = () -> "";

  /** The loader is asked only if a report is wanted. */
  public ReportAddOn(Supplier<MetricDefinitions> loader) {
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
    // If the file name is forgotten, the first trace takes its place and would be overwritten.
    if (!file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
      throw new UsageException(
          "--report needs a file whose name ends in .html, not '" + file + "'.");
    }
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
    return HtmlReport.of(fused).withMetrics(Metrics.of(fused, Objects.requireNonNull(definitions)));
  }
}
