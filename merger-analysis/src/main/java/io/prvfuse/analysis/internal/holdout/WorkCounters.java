package io.prvfuse.analysis.internal.holdout;

import java.util.regex.Pattern;

/**
 * Tells the counters of work, which are equal on the right burst, from cycles and misses, which are
 * not. It goes by name: picking the counters that agree after a merge would flatter that merge.
 */
final class WorkCounters {
  // PAPI_TOT_INS is left out, so that scores with and without an anchor cover the same counters.
  private static final Pattern PRESET =
      Pattern.compile("PAPI_(?!TOT_INS)\\w+_(INS|OPS)|PAPI_VEC_[SD]P");
  private static final Pattern EXECUTED =
      Pattern.compile(
          "(?i)INST|FP_ARITH|FLOP|RETIRED|_CMPL|_SPEC\\b|LS_DISPATCH|FP_COMP_OPS|SIMD_FP|branches");
  private static final Pattern MACHINE_DEPENDENT =
      Pattern.compile(
          "(?i)MIS|HIT|CYC|CLK|STALL|SLOTS|REFILL|CACHE|TLB|LATENCY|L[123]|FRONTEND|(?<!MEM_)UOPS");

  private WorkCounters() {}

  static boolean countsWork(String name) {
    return name.startsWith("PAPI_")
        ? PRESET.matcher(name).matches()
        : EXECUTED.matcher(name).find() && !MACHINE_DEPENDENT.matcher(name).find();
  }
}
