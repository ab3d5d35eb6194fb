package io.prvfuse.analysis.internal.formulas;

import io.prvfuse.analysis.internal.formulas.Definition.Way;
import io.prvfuse.api.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Expands definitions into formulas over the counters that a run has. */
public final class FormulaResolver {
  // If each definition uses the one before it twice, the formula grows exponentially.
  private static final int MOST_OPERANDS = 400;

  private final Map<String, Definition> definitions;
  private final Predicate<String> atHand;
  private final Map<String, Optional<Spelling>> known = new HashMap<>();

  /** A formula with no references left, and the counters in it that are not at hand. */
  public record Spelling(
      Formula formula, List<String> assumptions, List<String> lacks, int operands) {}

  public FormulaResolver(Map<String, Definition> definitions, Predicate<String> atHand) {
    this.definitions = definitions;
    this.atHand = atHand;
  }

  /**
   * The first formula whose counters are all present, or else the first formula. It is empty if the
   * name has none.
   */
  public Optional<Spelling> spell(String name) {
    Optional<Spelling> spelling = known.get(name);
    if (spelling == null) {
      List<Spelling> ways = new ArrayList<>();
      for (Way way : Objects.requireNonNull(definitions.get(name)).ways()) {
        if (way.references().stream().allMatch(used -> spell(used).isPresent())) {
          ways.add(spell(way));
        }
      }
      spelling =
          ways.stream()
              .filter(way -> way.lacks().isEmpty())
              .findFirst()
              .or(() -> ways.stream().findFirst());
      known.put(name, spelling);
    }
    return spelling;
  }

  private Spelling spell(Way way) {
    Spelling spelling = expand(way.formula());
    if (spelling.operands() > MOST_OPERANDS) {
      throw way.fault(
          "spelled out, this formula has over " + MOST_OPERANDS + " operands.", "Simplify it.");
    }
    return new Spelling(
        spelling.formula(),
        union(way.assumptions(), spelling.assumptions()),
        spelling.lacks(),
        spelling.operands());
  }

  private Spelling expand(Formula formula) {
    if (formula instanceof Formula.Operation operation) {
      Spelling left = expand(operation.left());
      Spelling right = expand(operation.right());
      return new Spelling(
          new Formula.Operation(operation.operator(), left.formula(), right.formula()),
          union(left.assumptions(), right.assumptions()),
          union(left.lacks(), right.lacks()),
          left.operands() + right.operands());
    }
    if (formula instanceof Formula.Count count) {
      if (Definition.isReference(count.counter())) {
        return spell(Definition.referenced(count.counter())).orElseThrow();
      }
      if (!atHand.test(count.counter())) {
        return new Spelling(formula, List.of(), List.of(count.counter()), 1);
      }
    }
    return new Spelling(formula, List.of(), List.of(), 1);
  }

  private static List<String> union(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
