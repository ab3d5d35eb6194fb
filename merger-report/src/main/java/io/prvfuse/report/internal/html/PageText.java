package io.prvfuse.report.internal.html;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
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

/** Makes one file of a page, which asks the network for nothing. */
public final class PageText {
  private static final String FOLDER = "/io/prvfuse/report/internal/page/";
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private PageText() {}

  /** The template and the scripts are named without their endings. */
  public static String of(String template, List<String> scripts, Object data) {
    Map<String, String> slots =
        Map.of(
            "style", resource(FOLDER + "report.css") + resource(FOLDER + "phases.css"),
            "data", json(data),
            "licence", resource(D3 + "LICENSE"),
            "d3", resource(D3 + "dist/d3.min.js"),
            "scripts",
                scripts.stream()
                    .map(name -> resource(FOLDER + name + ".js"))
                    .collect(Collectors.joining()));
    // One pass, so that a label which looks like a slot stays as it is.
    return SLOT.matcher(resource(FOLDER + template + ".html"))
        .replaceAll(
            slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
  }

  /** Gson escapes angle brackets, so no label can end the element that holds the data. */
  private static String json(Object data) {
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
    try (InputStream in = PageText.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
