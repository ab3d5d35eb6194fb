package io.prvfuse.analysis.internal.formulas;

import io.prvfuse.analysis.internal.formulas.Definition.Way;
import io.prvfuse.api.Formula;
import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file of definitions on top of earlier ones. */
public final class DefinitionReader {
  private static final String HEADER = "prvfuse-metrics";
  private static final String VERSION = "1";
  private static final int LONGEST_LINE = 1000;
  private static final int MOST_DEFINITIONS = 500;
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");
  private static final Pattern CONDITION = Pattern.compile("([^>;]+)>([^>;]+); ?(.+)");
  // These head other columns of the tables that metrics join.
  private static final Pattern RESERVED =
      Pattern.compile(
          "seconds|none|appl|task|thread|burst_id|part|region|function|status(_run\\d+)?"
              + "|(begin|end|duration|useful)_ns|(prev|next)_(call|caller|bytes|partner)"
              + "|(cross_run|estimated)_metrics");

  private final Map<String, Definition> definitions;
  private final Set<String> definedHere = new HashSet<>();
  private final Path file;
  private int line;
  private boolean hasHeader;
  private @Nullable Definition current;

  private DefinitionReader(Map<String, Definition> earlier, Path file) {
    this.definitions = new LinkedHashMap<>(earlier);
    this.file = file;
  }

  public static Map<String, Definition> read(
      Map<String, Definition> earlier, String text, Path file) {
    DefinitionReader reader = new DefinitionReader(earlier, file);
    text.lines().forEach(reader::readLine);
    if (!reader.hasHeader) {
      throw new PrvfuseException(file, "the file is empty.", headerAdvice());
    }
    Set<String> checked = new HashSet<>();
    // The new definitions go first, so that a circle is reported in the user's file.
    Stream.concat(reader.definedHere.stream().sorted(), reader.definitions.keySet().stream())
        .forEach(name -> reader.checkReferences(name, new ArrayList<>(), checked));
    return reader.definitions;
  }

  static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  private void readLine(String typed) {
    line++;
    String text = plain(typed);
    if (text.isEmpty()) {
      return;
    }
    String[] words = text.split(" ", 2);
    String keyword = words[0].toLowerCase(Locale.ROOT);
    String rest = words.length == 2 ? words[1] : "";
    if (!hasHeader || keyword.equals(HEADER)) {
      readHeader(keyword, rest);
      return;
    }
    if (text.length() > LONGEST_LINE) {
      throw fault("this line has over " + LONGEST_LINE + " characters.", "Split it with let.");
    }
    Definition changed =
        switch (keyword) {
          case "metric", "let", "also" -> begin(keyword, rest);
          case "or" -> open(keyword).with(way(rest));
          case "assumes" -> assuming(open(keyword), rest);
          case "unless", "provided" -> conditional(open(keyword), keyword, rest);
          case "about" -> described(open(keyword), rest);
          default ->
              throw fault(
                  "a line cannot begin with \"" + abridged(words[0]) + "\".",
                  "Begin with metric, let, also, or, assumes, unless, provided or about, as in:"
                      + " metric branch_share = PAPI_BR_INS / instructions");
        };
    definitions.put(changed.name(), changed);
    current = changed;
  }

  /** Drops the comment, and undoes what word processors and web pages do to typed text. */
  private static String plain(String typed) {
    return typed
        .replaceFirst("#.*", "")
        .replaceAll("[\\p{Cf}\\x1A]", "")
        .replaceAll("[\\u201C\\u201D]", "\"")
        .replaceAll("[\\u2212\\u2013]", "-")
        .replaceAll("\\h+", " ")
        .strip();
  }

  private void readHeader(String keyword, String version) {
    if (!keyword.equals(HEADER)) {
      throw fault("this is not the start of a file of metric definitions.", headerAdvice());
    }
    if (!version.equals(VERSION)) {
      throw fault(
          "this prvfuse reads version " + VERSION + ", not \"" + abridged(version) + "\".",
          "Correct the number, or use a newer prvfuse.");
    }
    hasHeader = true;
  }

  private Definition begin(String keyword, String rest) {
    String[] sides = rest.split("=", 2);
    String name = sides[0].strip();
    if (sides.length < 2) {
      throw fault("the = is missing.", "Write: " + keyword + " NAME = FORMULA");
    }
    if (!isName(name) || RESERVED.matcher(name).matches()) {
      throw fault(
          "\"" + abridged(name) + "\" cannot be a name.",
          "Use lower-case letters, digits and _, and no name of a burst table's column.");
    }
    Definition earlier = definitions.get(name);
    if (keyword.equals("also")) {
      if (earlier == null) {
        throw fault(name + " is not defined yet.", "Define it with metric or let.");
      }
      return earlier.with(way(sides[1]));
    }
    if (!definedHere.add(name)) {
      throw fault(name + " is defined twice.", "Remove one, or give a second formula with or.");
    }
    if (definitions.size() >= MOST_DEFINITIONS) {
      throw fault("there are over " + MOST_DEFINITIONS + " definitions.", "Remove some.");
    }
    return new Definition(
        name,
        keyword.equals("metric"),
        earlier == null ? "" : earlier.description(),
        sides[1].strip().equals("none") ? List.of() : List.of(way(sides[1])));
  }

  private Definition open(String keyword) {
    if (current == null || current.ways().isEmpty()) {
      throw fault(
          "\"" + keyword + "\" has no formula before it.", "Put it under a metric or let line.");
    }
    return current;
  }

  private Way way(String formula) {
    return new Way(FormulaParser.parse(formula, file, line), List.of(), List.of(), file, line);
  }

  private static Definition described(Definition definition, String description) {
    return new Definition(definition.name(), definition.shown(), description, definition.ways());
  }

  private static Definition assuming(Definition definition, String assumption) {
    return withLastWay(
        definition,
        last ->
            new Way(
                last.formula(),
                plus(last.assumptions(), assumption),
                last.conditions(),
                last.file(),
                last.line()));
  }

  private Definition conditional(Definition definition, String keyword, String text) {
    Matcher parts = CONDITION.matcher(text);
    if (!parts.matches()) {
      throw fault("cannot read the condition.", "Write: " + keyword + " FORMULA > FORMULA; REASON");
    }
    Formula excess =
        new Formula.Operation(
            Formula.Operator.SUBTRACT,
            way(parts.group(1)).formula(),
            way(parts.group(2)).formula());
    Definition.Condition condition =
        new Definition.Condition(excess, keyword.equals("provided"), parts.group(3));
    return withLastWay(
        definition,
        last ->
            new Way(
                last.formula(),
                last.assumptions(),
                plus(last.conditions(), condition),
                last.file(),
                last.line()));
  }

  private static Definition withLastWay(Definition definition, UnaryOperator<Way> change) {
    List<Way> ways = new ArrayList<>(definition.ways());
    ways.add(change.apply(ways.remove(ways.size() - 1)));
    return new Definition(definition.name(), definition.shown(), definition.description(), ways);
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  private void checkReferences(String name, List<String> path, Set<String> checked) {
    if (checked.contains(name)) {
      return;
    }
    path.add(name);
    for (Way way : Objects.requireNonNull(definitions.get(name)).ways()) {
      for (String used : way.references()) {
        if (!definitions.containsKey(used)) {
          throw way.fault(
              used + " is not defined.",
              "Define it with let. If it is a counter, put it in double quotes.");
        }
        if (path.contains(used)) {
          throw circle(path.subList(path.indexOf(used), path.size()));
        }
        checkReferences(used, path, checked);
      }
    }
    path.remove(name);
    checked.add(name);
  }

  private PrvfuseException circle(List<String> names) {
    Way culprit =
        names.stream()
            .flatMap(name -> Objects.requireNonNull(definitions.get(name)).ways().stream())
            .filter(way -> way.file().equals(file))
            .filter(way -> !Collections.disjoint(way.references(), names))
            .findFirst()
            .orElseThrow();
    return culprit.fault(
        "the definitions go in a circle: " + String.join(" > ", names) + " > " + names.get(0) + ".",
        "Spell one of them out in counters.");
  }

  private static String abridged(String text) {
    return text.length() > 40 ? text.substring(0, 40) + "..." : text;
  }

  private static String headerAdvice() {
    return "Begin it with the line: " + HEADER + " " + VERSION;
  }

  private PrvfuseException fault(String cause, String advice) {
    return new PrvfuseException(file, line, cause, advice);
  }
}
