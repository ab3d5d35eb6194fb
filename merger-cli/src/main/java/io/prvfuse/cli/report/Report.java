package io.prvfuse.cli.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One HTML page that tells how far a merge can be trusted. It holds its data, scripts and styles,
 * and asks the network for nothing. Its size does not grow with the trace.
 */
public final class Report {
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final List<String> SCRIPTS =
      List.of("common", "summary", "detail", "timeline", "places", "counters", "regions", "main");
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private Report() {}

  /** All that the page's scripts show. */
  private record Data(
      Overview overview,
      Verdict verdict,
      Timeline.Data timeline,
      Details.Data details,
      SharedCounters counters,
      Regions regions,
      Nodes nodes) {}

  /**
   * Writes the page for a merge, with a validation and metrics of that merge.
   *
   * @param leftOut the options that kept bursts out of the validation, for the page to name
   */
  public static void write(
      FusedTable fused,
      Validation validation,
      List<String> leftOut,
      Metrics metrics,
      OutputStream out) {
    Views views = Views.of(fused);
    Timeline timeline = Timeline.of(fused, views);
    Overview overview = Overview.of(fused, timeline.amounts());
    Data data =
        new Data(
            overview,
            Verdict.of(overview),
            timeline.data(),
            Details.of(fused, views, timeline.doubtfulNs()),
            SharedCounters.of(fused, validation, leftOut),
            Regions.of(metrics),
            Nodes.of(fused.base()));
    Map<String, String> slots =
        Map.of(
            "style", resource("report.css"),
            "data", json(data),
            "licence", resource(D3 + "LICENSE"),
            "d3", resource(D3 + "dist/d3.min.js"),
            "scripts",
                SCRIPTS.stream().map(name -> resource(name + ".js")).collect(Collectors.joining()));
    // One pass, so that a label which looks like a slot stays as it is.
    String page =
        SLOT.matcher(resource("report.html"))
            .replaceAll(
                slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    try {
      out.write(page.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gson escapes angle brackets, so no label can end the element that holds the data. */
  private static String json(Data data) {
    JsonSerializer<Double> nullIfUnknown =
        (value, type, context) ->
            Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
    return new GsonBuilder()
        .serializeNulls()
        .registerTypeAdapter(double.class, nullIfUnknown)
        .registerTypeAdapter(Double.class, nullIfUnknown)
        .create()
        .toJson(data);
  }

  private static String resource(String name) {
    try (InputStream in = Report.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
