package io.prvfuse.report.internal.page;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.prvfuse.analysis.Efficiency;
import io.prvfuse.analysis.Noise;
import io.prvfuse.analysis.Outliers;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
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
      SlowNodes nodes) {}

  /** Lets each part join a visit, and gives the page's text. See {@code HtmlReport}. */
  public static Supplier<String> of(
      Visit visit,
      Supplier<Headline> verdict,
      Supplier<Validation> validation,
      List<String> leftOut,
      Metrics metrics) {
    FusedTable fused = visit.merge();
    ShownRuns shown = ShownRuns.of(fused);
    Supplier<StatusGrid> timeline = visit.join(new StatusStrips(fused, shown));
    Supplier<Efficiency> efficiency = Efficiency.of(visit, TimeWindow.ALL);
    Supplier<Noise> noise = Noise.of(visit);
    Supplier<TopRegions> regions = TopRegions.of(metrics, visit);
    Supplier<Outliers> outliers = Outliers.ofBase(visit);
    return () -> {
      StatusGrid grid = timeline.get();
      Overview overview = Overview.of(fused);
      return text(
          new Data(
              overview,
              verdict.get(),
              Efficiencies.of(efficiency.get()),
              grid.data(),
              BurstLanes.of(fused, shown, grid.doubtfulNs(), overview),
              SharedCounters.of(validation.get(), noise.get(), leftOut),
              regions.get(),
              SlowNodes.of(outliers.get())));
    };
  }

  private static String text(Data data) {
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
