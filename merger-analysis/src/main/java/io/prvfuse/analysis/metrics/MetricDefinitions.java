package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.internal.formulas.Definition;
import io.prvfuse.analysis.internal.formulas.DefinitionReader;
import io.prvfuse.analysis.internal.formulas.FormulaResolver;
import io.prvfuse.analysis.internal.metrics.ConditionProbe;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Formula;
import io.prvfuse.api.Metric;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.counters.CounterKind;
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
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The formulas of the derived metrics: the built-in ones, a machine's and the user's. Immutable.
 * The text format is described in {@code docs/definitions.md}.
 */
public final class MetricDefinitions {
  // Each machine's files, which are read in this order on top of the built-in definitions.
  private static final Map<String, List<String>> MACHINES = new LinkedHashMap<>();

  static {
    MACHINES.put("skylake", List.of("x86", "skylake"));
    MACHINES.put("icelake", List.of("x86", "skylake"));
    MACHINES.put("sapphirerapids", List.of("x86", "sapphirerapids"));
    MACHINES.put("zen1", List.of("x86", "zen"));
    MACHINES.put("zen2", List.of("x86", "zen", "zen2"));
    MACHINES.put("zen3", List.of("x86", "zen"));
    MACHINES.put("zen4", List.of("x86", "zen4"));
    MACHINES.put("zen5", List.of("x86", "zen4"));
    MACHINES.put("neoverse-n1", List.of("neoverse"));
    MACHINES.put("neoverse-n2", List.of("neoverse", "neoverse-n2"));
    MACHINES.put("neoverse-v1", List.of("neoverse", "neoverse-v1"));
    MACHINES.put("neoverse-v2", List.of("neoverse", "neoverse-n2", "neoverse-v2"));
    MACHINES.put("a64fx", List.of("a64fx"));
    MACHINES.put("power9", List.of("power"));
    MACHINES.put("power10", List.of("power"));
    MACHINES.put("x86", List.of("x86"));
  }

  private final Map<String, Definition> definitions;
  private final List<String> names;
  private final Map<Formula, Boolean> occurs;
  private final Optional<String> machine;

  private MetricDefinitions(
      Map<String, Definition> definitions,
      List<String> names,
      Map<Formula, Boolean> occurs,
      Optional<String> machine) {
    this.machine = machine;
    this.occurs = occurs;
    this.definitions = definitions;
    this.names = names;
  }

  /** The portable metrics, in PAPI's presets. */
  public static MetricDefinitions builtIn() {
    return new MetricDefinitions(Map.of(), List.of(), Map.of(), Optional.empty())
        .withResource("built-in");
  }

  /** The names of the built-in machine profiles. */
  public static List<String> machines() {
    return List.copyOf(MACHINES.keySet());
  }

  /**
   * A copy with the line size, the native counters and the meaning of the presets on one of {@link
   * #machines()}.
   */
  public MetricDefinitions withMachine(String machine) {
    String name = machine.toLowerCase(Locale.ROOT);
    List<String> files = MACHINES.get(name);
    if (files == null) {
      throw new PrvfuseException(
          "there is no machine profile \"" + machine + "\".",
          "Choose one of " + String.join(", ", machines()) + ", or give a file of definitions.");
    }
    MetricDefinitions profile =
        new MetricDefinitions(definitions, names, occurs, Optional.of(name));
    for (String file : files) {
      profile = profile.withResource(file);
    }
    return profile;
  }

  /** The one of {@link #machines()} that these definitions are for, if any. */
  public Optional<String> machine() {
    return machine;
  }

  /**
   * A copy with more definitions, which replace those of the same name. All its metrics are chosen.
   *
   * @param file where the text came from, for error messages
   */
  public MetricDefinitions with(String text, Path file) {
    Map<String, Definition> all = DefinitionReader.read(definitions, text, file);
    FormulaResolver resolver = new FormulaResolver(all, counter -> true, Map.of());
    return new MetricDefinitions(
        all,
        all.values().stream()
            .filter(Definition::shown)
            .map(Definition::name)
            .filter(name -> resolver.spell(name).isPresent())
            .toList(),
        Map.of(),
        machine);
  }

  /** A copy with these metrics or terms alone, in this order. */
  public MetricDefinitions only(List<String> wanted) {
    return only(wanted, List.of());
  }

  /** The same, where the name of one of these counters asks for its sum. Case does not matter. */
  public MetricDefinitions only(List<String> wanted, List<Counter> counters) {
    Map<String, Definition> all = new LinkedHashMap<>(definitions);
    counters.forEach(
        counter -> all.putIfAbsent(counter.name(), Definition.ofCounter(counter.name())));
    FormulaResolver resolver = new FormulaResolver(all, counter -> true, Map.of());
    List<String> chosen = new ArrayList<>();
    for (String name : wanted) {
      chosen.add(
          all.keySet().stream()
              .filter(
                  known ->
                      known.equalsIgnoreCase(name.strip()) && resolver.spell(known).isPresent())
              .findFirst()
              .orElseThrow(() -> unknown(name.strip(), counters)));
    }
    return new MetricDefinitions(all, chosen.stream().distinct().toList(), occurs, machine);
  }

  private PrvfuseException unknown(String name, List<Counter> counters) {
    return new PrvfuseException(
        "there is no metric \""
            + name
            + "\""
            + (counters.isEmpty() ? "." : ", and no such counter was recorded."),
        Stream.concat(names.stream(), counters.stream().map(Counter::name))
            .distinct()
            .collect(Collectors.joining(", ", "Choose from: ", "")));
  }

  /** The names of the metrics, in order. */
  public List<String> names() {
    return names;
  }

  /** The metrics that some counters allow, each with the first formula that needs no others. */
  public List<Metric> computable(Predicate<String> hasCounter) {
    FormulaResolver resolver = new FormulaResolver(definitions, hasCounter, occurs);
    List<Metric> metrics = new ArrayList<>();
    for (String name : names) {
      FormulaResolver.Spelling spelling = resolver.spell(name).orElseThrow();
      if (spelling.lacks().isEmpty()) {
        String description = Objects.requireNonNull(definitions.get(name)).description();
        metrics.add(
            spelling.objections().isEmpty()
                ? new Metric(name, description, spelling.formula(), spelling.assumptions())
                : new Metric(name, description, undefined(spelling.formula()), List.of()));
      }
    }
    return List.copyOf(metrics);
  }

  /** The metrics that some counters do not allow. */
  public List<MissingMetric> missing(Predicate<String> hasCounter) {
    FormulaResolver resolver = new FormulaResolver(definitions, hasCounter, occurs);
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
    return Stream.concat(withheldNotes(hasCounter).stream(), sentences(names).stream()).toList();
  }

  List<String> withheldNotes(Predicate<String> hasCounter) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    FormulaResolver resolver = new FormulaResolver(definitions, hasCounter, occurs);
    for (String name : names) {
      FormulaResolver.Spelling spelling = resolver.spell(name).orElseThrow();
      if (spelling.lacks().isEmpty() && !spelling.objections().isEmpty()) {
        String heading = "Withheld because " + spelling.objections().get(0);
        byReason.computeIfAbsent(heading, key -> new ArrayList<>()).add(name);
      }
    }
    return sentences(byReason);
  }

  /** The values of those of the names that are defined as positive numbers. */
  Map<String, Double> constants(List<String> wanted) {
    FormulaResolver resolver = new FormulaResolver(definitions, counter -> false, Map.of());
    Map<String, Double> values = new LinkedHashMap<>();
    for (String name : wanted) {
      if (definitions.containsKey(name)) {
        resolver
            .spell(name)
            .map(spelling -> valueOf(spelling.formula()))
            .filter(value -> value > 0)
            .ifPresent(value -> values.put(name, value));
      }
    }
    return values;
  }

  private static double valueOf(Formula formula) {
    if (formula instanceof Formula.Operation operation) {
      return operation.operator().apply(valueOf(operation.left()), valueOf(operation.right()));
    }
    return formula instanceof Formula.Constant constant ? constant.value() : Double.NaN;
  }

  private static List<String> sentences(Map<String, List<String>> namesByHeading) {
    return namesByHeading.entrySet().stream()
        .map(note -> note.getKey() + ": " + String.join(", ", note.getValue()) + ".")
        .toList();
  }

  /**
   * A copy that knows a run's own names for instructions and cycles, and which conditions of its
   * formulas the run's counters meet.
   */
  MetricDefinitions checkedAgainst(Run run) {
    Map<String, Definition> all = new LinkedHashMap<>(definitions);
    for (Counter counter : run.counters()) {
      CounterKind kind = CounterKind.of(counter.name());
      if (kind == CounterKind.INSTRUCTIONS || kind == CounterKind.CYCLES) {
        all.computeIfPresent(
            kind.name().toLowerCase(Locale.ROOT), (name, term) -> term.orCounter(counter.name()));
      }
    }
    FormulaResolver resolver =
        new FormulaResolver(all, name -> run.counterIndex(name) >= 0, Map.of());

    names.forEach(resolver::spell);
    return new MetricDefinitions(
        all, names, ConditionProbe.occurrences(run, resolver.conditions()), machine);
  }

  /** A withheld metric keeps its column and its view. A divisor of 0 leaves both without values. */
  private static Formula undefined(Formula formula) {
    return new Formula.Operation(Formula.Operator.DIVIDE, formula, new Formula.Constant(0));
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
