package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a counter's name suggests. The behaviour of a counter decides whether it checks pairs. The
 * name only settles what behaviour cannot, since a counter that never agrees may be noise or may be
 * showing other work. The kinds stand in the order in which they are preferred as the anchor.
 */
enum CounterKind {
  INSTRUCTIONS(
      "PAPI_TOT_INS|(.*::)?(INST_RETIRED(:ANY(_P)?)?|INSTRUCTIONS?(_RETIRED)?|RETIRED_INSTRUCTIONS"
          + "|PM_INST_CMPL|PERF_COUNT_HW_INSTRUCTIONS)"),
  SOME_INSTRUCTIONS(
      "PAPI_(BR_INS|BR_CN|LST_INS|LD_INS|SR_INS|INT_INS)|(.*::)?(BR_INST_RETIRED:ALL_BRANCHES"
          + "|MEM_(INST|UOPS)_RETIRED:ALL_(LOADS|STORES)|(BR|LD|ST)_RETIRED)"),
  FLOATING_POINT(
      "PAPI_(FP_INS|FP_OPS|DP_OPS|SP_OPS|VEC_INS|VEC_DP|VEC_SP|FMA_INS)"
          + "|(.*::)?FP_ARITH(_INST_RETIRED)?:.*"),
  UNKNOWN(""),
  /** Cycles, stalls and misses, which may differ although the work is the same. */
  MACHINE("");

  private final String names;

  CounterKind(String names) {
    this.names = names;
  }

  static CounterKind of(String name) {
    return Stream.of(values())
        .filter(kind -> name.toUpperCase(Locale.ROOT).matches(kind.names))
        .findFirst()
        .orElse(AnchorChoice.neverRepeats(name) ? MACHINE : UNKNOWN);
  }

  /** Whether the name says that the counter counts the program's own work. */
  boolean countsWork() {
    return compareTo(UNKNOWN) < 0;
  }
}
