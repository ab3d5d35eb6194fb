package io.prvfuse.analysis.internal.metrics;

/** Where a burst's operands came from, or why it has none. */
enum OperandOrigin {
  /** One of them is missing. */
  ABSENT,
  /** They come from runs that did different work in the burst, so they do not fit together. */
  OTHER_WORK,
  ONE_RUN,
  /** One run counted them together, but only during a part of the burst. */
  SOME_PIECES,
  CROSS_RUN,
  ESTIMATED,
  CROSS_RUN_ESTIMATED;

  static OperandOrigin of(boolean crossRun, boolean estimated) {
    if (crossRun) {
      return estimated ? CROSS_RUN_ESTIMATED : CROSS_RUN;
    }
    return estimated ? ESTIMATED : ONE_RUN;
  }

  boolean hasValues() {
    return this != ABSENT && this != OTHER_WORK;
  }

  boolean isCrossRun() {
    return this == CROSS_RUN || this == CROSS_RUN_ESTIMATED;
  }

  boolean isEstimated() {
    return this == ESTIMATED || this == CROSS_RUN_ESTIMATED;
  }
}
