package io.prvfuse.analysis.internal.formulas;

import io.prvfuse.analysis.internal.formulas.Definition.Way;
import io.prvfuse.api.Formula;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Expands definitions into formulas over the counters that a run has. */
public final class FormulaResolver {
  // If each definition uses the one before it twice, the formula grows exponentially.
  private static final int MOST_OPERANDS = 400;

  private final Map<String, Definition> definitions;
  private final Predicate<String> atHand;
  private final Map<Formula, Boolean> occurs;
  private final Set<Formula> conditions = new LinkedHashSet<>();
  private final Map<String, Optional<Spelling>> known = new HashMap<>();

  /**
   * A formula with no references left.
   *
   * @param lacks the counters in it that the run does not have
   * @param objections the reasons of the conditions that the run's counters fail
   */
  public record Spelling(
      Formula formula,
      List<String> assumptions,
      List<String> lacks,
      List<String> objections,
      int operands) {}

  /**
   * A resolver for one run.
   *
   * @param occurs the answers to {@link #conditions()}; a condition with no answer passes
   */
  public FormulaResolver(
      Map<String, Definition> definitions, Predicate<String> atHand, Map<Formula, Boolean> occurs) {
    this.occurs = occurs;
    this.definitions = definitions;
    this.atHand = atHand;
  }

  /**
   * The conditions met so far that the run's counters can answer. Each occurs where it is above 0.
   */
  public List<Formula> conditions() {
    return List.copyOf(conditions);
  }

  /**
   * The first formula that lacks no counter and fails no condition; else the first that lacks no
   * counter; else the first of all. It is empty if the name has no formula.
   */
  public Optional<Spelling> spell(String name) {
    Optional<Spelling> spelling = known.get(name);
    if (spelling == null) {
      List<Spelling> ways = new ArrayList<>();
      for (Way way : Objects.requireNonNull(definitions.get(name)).ways()) {
        if (isDefined(way.formula())) {
          ways.add(spell(way));
        }
      }
      spelling =
          ways.stream()
              .min(
                  Comparator.comparingInt(
                      way -> !way.lacks().isEmpty() ? 2 : way.objections().isEmpty() ? 0 : 1));
      known.put(name, spelling);
    }
    return spelling;
  }

  private boolean isDefined(Formula formula) {
    return formula.counters().stream()
        .filter(Definition::isReference)
        .allMatch(name -> spell(Definition.referenced(name)).isPresent());
  }

  private Spelling spell(Way way) {
    Spelling spelling = expand(way, way.formula());
    List<String> objections = new ArrayList<>();
    for (Definition.Condition condition : way.conditions()) {
      if (spelling.lacks().isEmpty() && fails(way, condition)) {
        objections.add(condition.reason());
      }
    }
    return new Spelling(
        spelling.formula(),
        union(way.assumptions(), spelling.assumptions()),
        spelling.lacks(),
        // Several conditions may show the same fault, so the first is enough.
        union(objections.stream().limit(1).toList(), spelling.objections()),
        spelling.operands());
  }

  private boolean fails(Way way, Definition.Condition condition) {
    if (!isDefined(condition.excess())) {
      return false;
    }
    Spelling excess = expand(way, condition.excess());
    if (!excess.lacks().isEmpty()) {
      return false;
    }
    conditions.add(excess.formula());
    return occurs.getOrDefault(excess.formula(), condition.mustOccur()) != condition.mustOccur();
  }

  private Spelling expand(Way way, Formula formula) {
    Spelling spelling = expand(formula);
    if (spelling.operands() > MOST_OPERANDS) {
      throw way.fault(
          "spelled out, this formula has over " + MOST_OPERANDS + " operands.", "Simplify it.");
    }
    return spelling;
  }

  private Spelling expand(Formula formula) {
    if (formula instanceof Formula.Operation operation) {
      Spelling left = expand(operation.left());
      Spelling right = expand(operation.right());
      return new Spelling(
          new Formula.Operation(operation.operator(), left.formula(), right.formula()),
          union(left.assumptions(), right.assumptions()),
          union(left.lacks(), right.lacks()),
          union(left.objections(), right.objections()),
          left.operands() + right.operands());
    }
    if (formula instanceof Formula.Count count) {
      if (Definition.isReference(count.counter())) {
        return spell(Definition.referenced(count.counter())).orElseThrow();
      }
      if (!atHand.test(count.counter())) {
        return new Spelling(formula, List.of(), List.of(count.counter()), List.of(), 1);
      }
    }
    return new Spelling(formula, List.of(), List.of(), List.of(), 1);
  }

  private static List<String> union(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
