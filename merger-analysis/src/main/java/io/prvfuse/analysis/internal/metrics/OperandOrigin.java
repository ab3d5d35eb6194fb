package io.prvfuse.analysis.internal.metrics;

/** Where a burst's operands came from. */
enum OperandOrigin {
  ABSENT,
  ONE_RUN,
  CROSS_RUN,
  ESTIMATED,
  CROSS_RUN_ESTIMATED;

  static OperandOrigin of(boolean crossRun, boolean estimated) {
    if (crossRun) {
      return estimated ? CROSS_RUN_ESTIMATED : CROSS_RUN;
    }
    return estimated ? ESTIMATED : ONE_RUN;
  }

  boolean isCrossRun() {
    return this == CROSS_RUN || this == CROSS_RUN_ESTIMATED;
  }

  boolean isEstimated() {
    return this == ESTIMATED || this == CROSS_RUN_ESTIMATED;
  }
}
