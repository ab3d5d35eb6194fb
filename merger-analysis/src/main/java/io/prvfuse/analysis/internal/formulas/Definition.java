package io.prvfuse.analysis.internal.formulas;

import io.prvfuse.api.Formula;
import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A name, and the ways to compute it in order of preference.
 *
 * @param shown whether it is a metric, and not only a term of other formulas
 * @param ways none if the machine has no such thing
 */
public record Definition(String name, boolean shown, String description, List<Way> ways) {
  /**
   * One formula and its place. A {@link Formula.Count} in it is a counter unless it {@link
   * #isReference refers} to a definition.
   */
  record Way(
      Formula formula, List<String> assumptions, List<Condition> conditions, Path file, int line) {
    PrvfuseException fault(String cause, String advice) {
      return new PrvfuseException(file, line, cause, advice);
    }

    List<String> references() {
      return Stream.concat(Stream.of(formula), conditions.stream().map(Condition::excess))
          .flatMap(part -> part.counters().stream())
          .filter(Definition::isReference)
          .map(Definition::referenced)
          .toList();
    }
  }

  /**
   * Something that a run's counters must show, or must not show, for a formula to hold.
   *
   * @param excess above 0 in the bursts that show it
   * @param reason why the formula does not hold otherwise
   */
  record Condition(Formula excess, boolean mustOccur, String reason) {}

  // A quote ends a name in a formula, so no counter's name can begin with one.
  private static final String REFERENCE_MARK = "\"";

  static Formula reference(String name) {
    return new Formula.Count(REFERENCE_MARK + name);
  }

  static boolean isReference(String counter) {
    return counter.startsWith(REFERENCE_MARK);
  }

  static String referenced(String counter) {
    return counter.substring(REFERENCE_MARK.length());
  }

  /** A counter as a metric of its own name. */
  public static Definition ofCounter(String counter) {
    return new Definition(counter, true, "", List.of()).orCounter(counter);
  }

  /** A copy that falls back on a counter. */
  public Definition orCounter(String counter) {
    return with(new Way(new Formula.Count(counter), List.of(), List.of(), Path.of(""), 0));
  }

  Definition with(Way way) {
    return new Definition(
        name, shown, description, Stream.concat(ways.stream(), Stream.of(way)).toList());
  }
}
