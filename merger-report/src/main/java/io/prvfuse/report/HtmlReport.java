package io.prvfuse.report;

import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.report.internal.page.Page;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One HTML page that tells how far a merge can be trusted. It holds its data, scripts and styles,
 * and asks the network for nothing. It stays under 5 MB however large the trace is.
 *
 * <pre>{@code
 * Files.writeString(Path.of("report.html"), HtmlReport.of(fused).text());
 * }</pre>
 */
public final class HtmlReport {
  private final FusedTable fused;
  private final @Nullable Validation validation;
  private final List<String> leftOut;
  private final @Nullable Metrics metrics;
  private final Optional<Phases> phases;
  private final TimeWindow window;

  private HtmlReport(
      FusedTable fused,
      @Nullable Validation validation,
      List<String> leftOut,
      @Nullable Metrics metrics,
      Optional<Phases> phases,
      TimeWindow window) {
    this.phases = phases;
    this.window = window;
    this.fused = fused;
    this.validation = validation;
    this.leftOut = List.copyOf(leftOut);
    this.metrics = metrics;
  }

  /** The report of a merge, with the built-in metrics and a validation of all matched bursts. */
  public static HtmlReport of(FusedTable fused) {
    return new HtmlReport(fused, null, List.of(), null, Optional.empty(), TimeWindow.ALL);
  }

  /**
   * A report that shows this validation of the merge.
   *
   * @param leftOut the choices that kept bursts out of the validation, for the page to name
   */
  public HtmlReport withValidation(Validation validation, List<String> leftOut) {
    return new HtmlReport(fused, validation, leftOut, metrics, phases, window);
  }

  /**
   * A report that shows these metrics of the merge. Where over 1 % of the time differs or is
   * unmatched, they use estimates and are marked so, unless the merge's options choose the values.
   */
  public HtmlReport withMetrics(Metrics metrics) {
    return new HtmlReport(fused, validation, leftOut, metrics, phases, window);
  }

  /** A report that shows these phases. Without them, only that of a small merge learns its own. */
  public HtmlReport withPhases(Phases learnt) {
    return new HtmlReport(fused, validation, leftOut, metrics, Optional.of(learnt), window);
  }

  /**
   * A report whose analyses take the bursts that begin in a span. The verdict stays that of all.
   */
  public HtmlReport withWindow(TimeWindow span) {
    return new HtmlReport(fused, validation, leftOut, metrics, phases, span);
  }

  /** Makes the page. Save it in UTF-8. */
  public String text() {
    try (Visit visit = Visit.of(fused)) {
      return text(visit).get();
    }
  }

  /**
   * Makes the page as part of a visit to its merge. Only the few threads whose single bursts it
   * shows are unpacked again.
   */
  public Supplier<String> text(Visit visit) {
    if (!visit.run().equals(fused)) {
      throw new IllegalArgumentException("this is the report of another merge than the visit's");
    }
    Validation given = validation;
    Metrics shown = metrics == null ? Metrics.of(fused) : metrics;
    return Page.of(
        visit,
        this::headline,
        given == null ? Validation.builder().window(window).validate(visit) : () -> given,
        leftOut,
        window.equals(TimeWindow.ALL) ? shown : shown.window(window),
        phases,
        window);
  }

  private Page.Headline headline() {
    Verdict verdict = Verdict.of(fused);
    return new Page.Headline(
        verdict.level().name(), verdict.answer(), verdict.reason(), verdict.advice());
  }
}
