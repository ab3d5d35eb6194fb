package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.Formula;
import java.util.List;

/**
 * What a formula reads. Its values travel in an array: the counters in order, then the useful time
 * in nanoseconds.
 */
public record Operands(List<String> counters, boolean timed) {
  static Operands of(Formula formula) {
    return new Operands(formula.counters().stream().sorted().toList(), formula.usesTime());
  }

  int timeSlot() {
    return counters.size();
  }

  double[] newValues() {
    return new double[counters.size() + 1];
  }
}
