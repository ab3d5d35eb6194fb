package io.prvfuse.cli.report;

import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.report.HtmlReport;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The HTML report of a merge.
 *
 * @deprecated Use {@link HtmlReport}, which does not need the command line's module.
 */
@Deprecated
public final class Report {
  private Report() {}

  /** Writes the page for a merge, with a validation and metrics of that merge. */
  public static void write(
      FusedTable fused,
      Validation validation,
      List<String> leftOut,
      Metrics metrics,
      OutputStream out) {
    HtmlReport report =
        HtmlReport.of(fused).withValidation(validation, leftOut).withMetrics(metrics);
    try {
      out.write(report.text().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
