package io.prvfuse.report.internal.page;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.prvfuse.analysis.Efficiency;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gathers the data of all parts, and puts it into the template with the scripts and styles. */
public final class Page {
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final List<String> SCRIPTS =
      List.of(
          "common",
          "summary",
          "efficiency",
          "bursts",
          "panel",
          "detail",
          "timeline",
          "places",
          "counters",
          "regions",
          "main");
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private Page() {}

  /** The verdict at the top of the page. */
  public record Headline(String level, String answer, String reason, String advice) {}

  private record Efficiencies(double parallel, double loadBalance, double communication) {}

  /** All that the page's scripts show. */
  private record Data(
      Overview overview,
      Headline verdict,
      Efficiencies efficiency,
      StatusGrid.Data timeline,
      BurstLanes.Data details,
      SharedCounters counters,
      TopRegions regions,
      SlowNodes nodes) {}

  /** The text of the page. The arguments are those of {@code HtmlReport}. */
  public static String of(
      FusedTable fused,
      Headline verdict,
      Validation validation,
      List<String> leftOut,
      Metrics metrics) {
    ShownRuns shown = ShownRuns.of(fused);
    StatusGrid timeline = StatusGrid.of(fused, shown);
    Overview overview = Overview.of(fused);
    Efficiency efficiency = Efficiency.of(fused.base());
    Data data =
        new Data(
            overview,
            verdict,
            new Efficiencies(
                efficiency.parallel(), efficiency.loadBalance(), efficiency.communication()),
            timeline.data(),
            BurstLanes.of(fused, shown, timeline.doubtfulNs(), overview),
            SharedCounters.of(fused, validation, leftOut),
            TopRegions.of(metrics),
            SlowNodes.of(fused.base()));
    Map<String, String> slots =
        Map.of(
            "style", resource("report.css"),
            "data", json(data),
            "licence", resource(D3 + "LICENSE"),
            "d3", resource(D3 + "dist/d3.min.js"),
            "scripts",
                SCRIPTS.stream().map(name -> resource(name + ".js")).collect(Collectors.joining()));
    // One pass, so that a label which looks like a slot stays as it is.
    return SLOT.matcher(resource("report.html"))
        .replaceAll(
            slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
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
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
