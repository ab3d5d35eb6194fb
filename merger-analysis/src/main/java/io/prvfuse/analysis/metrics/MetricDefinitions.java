package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.internal.formulas.Definition;
import io.prvfuse.analysis.internal.formulas.DefinitionReader;
import io.prvfuse.analysis.internal.formulas.FormulaResolver;
import io.prvfuse.api.Metric;
import io.prvfuse.api.PrvfuseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The formulas of the derived metrics: the built-in ones, a machine's and the user's. Immutable.
 * The text format is described in {@code docs/metrics.md}.
 */
public final class MetricDefinitions {
  private static final List<String> MACHINES = List.of("a64fx", "x86");

  private final Map<String, Definition> definitions;
  private final List<String> names;

  private MetricDefinitions(Map<String, Definition> definitions, List<String> names) {
    this.definitions = definitions;
    this.names = names;
  }

  /** The portable metrics, in PAPI's presets. */
  public static MetricDefinitions builtIn() {
    return new MetricDefinitions(Map.of(), List.of()).withResource("built-in");
  }

  /** The names of the built-in machine profiles. */
  public static List<String> machines() {
    return MACHINES;
  }

  /** A copy with the line size and native counters of one of {@link #machines()}. */
  public MetricDefinitions withMachine(String machine) {
    String name = machine.toLowerCase(Locale.ROOT);
    if (!MACHINES.contains(name)) {
      throw new PrvfuseException(
          "there is no machine profile \"" + machine + "\".",
          "Choose " + String.join(" or ", MACHINES) + ", or give a file of definitions.");
    }
    return withResource(name);
  }

  /**
   * A copy with more definitions, which replace those of the same name. All its metrics are chosen.
   *
   * @param file where the text came from, for error messages
   */
  public MetricDefinitions with(String text, Path file) {
    Map<String, Definition> all = DefinitionReader.read(definitions, text, file);
    FormulaResolver resolver = new FormulaResolver(all, counter -> true);
    return new MetricDefinitions(
        all,
        all.values().stream()
            .filter(Definition::shown)
            .map(Definition::name)
            .filter(name -> resolver.spell(name).isPresent())
            .toList());
  }

  /** A copy with these metrics alone, in this order. */
  public MetricDefinitions only(List<String> wanted) {
    List<String> chosen =
        wanted.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).distinct().toList();
    for (String name : chosen) {
      if (!names.contains(name)) {
        throw new PrvfuseException(
            "there is no metric \"" + name + "\".", "Choose from: " + String.join(", ", names));
      }
    }
    return new MetricDefinitions(definitions, chosen);
  }

  /** The names of the metrics, in order. */
  public List<String> names() {
    return names;
  }

  /** The metrics that some counters allow, each with the first formula that needs no others. */
  public List<Metric> computable(Predicate<String> hasCounter) {
    FormulaResolver resolver = new FormulaResolver(definitions, hasCounter);
    List<Metric> metrics = new ArrayList<>();
    for (String name : names) {
      FormulaResolver.Spelling spelling = resolver.spell(name).orElseThrow();
      if (spelling.lacks().isEmpty()) {
        String description = Objects.requireNonNull(definitions.get(name)).description();
        metrics.add(new Metric(name, description, spelling.formula(), spelling.assumptions()));
      }
    }
    return List.copyOf(metrics);
  }

  /** The metrics that some counters do not allow. */
  public List<MissingMetric> missing(Predicate<String> hasCounter) {
    FormulaResolver resolver = new FormulaResolver(definitions, hasCounter);
    return names.stream()
        .map(name -> new MissingMetric(name, resolver.spell(name).orElseThrow().lacks()))
        .filter(metric -> !metric.lacks().isEmpty())
        .toList();
  }

  /** What the metrics assume and what the missing ones lack, in sentences for the user. */
  public List<String> notes(Predicate<String> hasCounter) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (Metric metric : computable(hasCounter)) {
      for (String assumption : metric.assumptions()) {
        names
            .computeIfAbsent("Assuming " + assumption, key -> new ArrayList<>())
            .add(metric.name());
      }
    }
    for (MissingMetric metric : missing(hasCounter)) {
      String heading = "Left out for lack of " + String.join(", ", metric.lacks());
      names.computeIfAbsent(heading, key -> new ArrayList<>()).add(metric.name());
    }
    return names.entrySet().stream()
        .map(note -> note.getKey() + ": " + String.join(", ", note.getValue()) + ".")
        .toList();
  }

  private MetricDefinitions withResource(String name) {
    String resource = name + ".metrics";
    try (InputStream in = MetricDefinitions.class.getResourceAsStream(resource)) {
      byte[] bytes = Objects.requireNonNull(in, resource).readAllBytes();
      return with(new String(bytes, StandardCharsets.UTF_8), Path.of(resource));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
