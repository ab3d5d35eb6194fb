package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.Formula;
import java.util.List;

/**
 * What a formula reads. Its values travel in an array: the counters in order, then the useful time
 * in nanoseconds.
 *
 * @param onlyAdded whether the formula is a plain total, such as double plus single flops
 */
public record Operands(List<String> counters, boolean timed, boolean onlyAdded) {
  static Operands of(Formula formula) {
    return new Operands(
        formula.counters().stream().sorted().toList(), formula.usesTime(), isTotal(formula));
  }

  private static boolean isTotal(Formula formula) {
    if (!(formula instanceof Formula.Operation operation)) {
      return true;
    }
    boolean scales =
        operation.left() instanceof Formula.Constant
            || operation.right() instanceof Formula.Constant;
    boolean adds =
        operation.operator() == Formula.Operator.ADD
            || (scales && operation.operator() == Formula.Operator.MULTIPLY);
    return adds && isTotal(operation.left()) && isTotal(operation.right());
  }

  int timeSlot() {
    return counters.size();
  }

  double[] newValues() {
    return new double[counters.size() + 1];
  }
}
