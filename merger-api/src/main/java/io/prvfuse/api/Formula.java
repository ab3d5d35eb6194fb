package io.prvfuse.api;

import java.util.List;
import java.util.stream.Stream;

/** Arithmetic on counters and time. */
public sealed interface Formula {
  /** A number. */
  record Constant(double value) implements Formula {}

  /** The count of the counter with this name. */
  record Count(String counter) implements Formula {}

  /** The useful time in seconds. */
  record Seconds() implements Formula {}

  /** An operator and its operands. */
  record Operation(Operator operator, Formula left, Formula right) implements Formula {}

  /** What an {@link Operation} does. */
  enum Operator {
    /** The sum. */
    ADD,
    /** The difference. */
    SUBTRACT,
    /** The product. */
    MULTIPLY,
    /** The quotient, which is undefined for a divisor of 0. */
    DIVIDE,
    /** The smaller operand. */
    MIN,
    /** The larger operand. */
    MAX;

    /** The result; NaN where it is undefined. */
    public double apply(double left, double right) {
      return switch (this) {
        case ADD -> left + right;
        case SUBTRACT -> left - right;
        case MULTIPLY -> left * right;
        case DIVIDE -> right == 0 ? Double.NaN : left / right;
        case MIN -> Math.min(left, right);
        case MAX -> Math.max(left, right);
      };
    }
  }

  /** This formula and all its parts, from left to right. */
  default Stream<Formula> parts() {
    return this instanceof Operation operation
        ? Stream.concat(
            Stream.of(this), Stream.concat(operation.left().parts(), operation.right().parts()))
        : Stream.of(this);
  }

  /** The names of the counters that it reads, each once. */
  default List<String> counters() {
    return parts()
        .filter(Count.class::isInstance)
        .map(part -> ((Count) part).counter())
        .distinct()
        .toList();
  }

  /** Whether it reads the time. */
  default boolean usesTime() {
    return parts().anyMatch(Seconds.class::isInstance);
  }
}
