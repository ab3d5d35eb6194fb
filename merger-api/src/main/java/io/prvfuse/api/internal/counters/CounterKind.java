package io.prvfuse.api.internal.counters;

import io.prvfuse.api.Counter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a counter counts, by its PAPI preset, native or perf name. This is the only place that reads
 * a counter's name. How a counter behaves in the runs of a merge can still overrule it.
 *
 * <p>The kinds stand in the order in which they are preferred as a measure of work.
 */
public enum CounterKind {
  /** All instructions that were retired. */
  INSTRUCTIONS(
      100,
      1,
      "PAPI_TOT_INS|INST_RETIRED([:.]ANY(_P)?)?|INSTRUCTIONS?(_RETIRED)?|RETIRED_INSTRUCTIONS"
          + "|PM_(RUN_)?INST_CMPL|PERF_COUNT_HW_INSTRUCTIONS"),
  /** A part of the instructions, such as the branches, loads or stores. */
  SOME_INSTRUCTIONS(
      50,
      1,
      "PAPI_(BR_(INS|CN|UCN|TKN|NTK)|(LST|LD|SR|INT)_INS)|BR_INST_RETIRED[:.]ALL_BRANCHES"
          + "|MEM_(INST|UOPS)_RETIRED[:.]ALL_(LOADS|STORES)|(BR|LD|ST)_RETIRED|BRANCHES"
          + "|(RETIRED_|PERF_COUNT_HW_)?BRANCH[-_]INSTRUCTIONS(_RETIRED)?"),
  /** Floating-point and vector work. Some processors count operations for "instructions". */
  FLOATING_POINT(
      1000,
      128,
      "PAPI_(F\\w+_INS|\\w+_OPS|VEC_(INS|[SD]P))"
          + "|(?!PAPI_).*(FP_ARITH|FLOP|FP_COMP_OPS|SIMD_FP|SSE_AVX_OP).*"),
  /** Any other event that the program's own instructions decide. */
  OTHER_WORK(
      1000,
      Double.POSITIVE_INFINITY,
      "PAPI_\\w+_INS|(?!PAPI_|.*(FRONTEND|(?<!MEM_)UOPS))"
          + ".*(INST|RETIRED|_CMPL|_SPEC\\b|LS_DISPATCH|BRANCHES).*"),
  /** The name tells nothing. */
  UNKNOWN(1000, Double.POSITIVE_INFINITY, ".*"),
  /** All cycles of the core, at its real frequency. */
  CYCLES(
      12,
      Double.POSITIVE_INFINITY,
      "PAPI_TOT_CYC|UNHALTED_CORE_CYCLES|CPU_CLK_UNHALTED([:.]THREAD(_P)?)?|CYCLES_NOT_IN_HALT"
          + "|(CPU[-_])?CYCLES|PM_(RUN_)?CYC|PERF_COUNT_HW_CPU_CYCLES"),
  /** Cycles at the processor's nominal frequency. */
  REFERENCE_CYCLES(
      12, Double.POSITIVE_INFINITY, "PAPI_REF_CYC|UNHALTED_REFERENCE_CYCLES|REF-CYCLES"),
  /** Any other clock, such as stalled cycles or issue slots. */
  STALLS(
      1000,
      Double.POSITIVE_INFINITY,
      ".*(CYC|CLK|CLOCK|STAL|SLOTS|LATENCY).*|PAPI_(\\w+_(STL|IDL|[SRW]CY)|(STL|FUL)_\\w+)"),
  /** Misses of a cache, of a TLB or of the branch predictor. */
  MISSES(
      50, 1, "PAPI_(L\\d_([DIT]CM|LDM|STM)|TLB_(DM|IM|TL)|BR_MSP)|(?!PAPI_).*(MIS[SP_]|REFILL).*"),
  /** Any other traffic of the caches and TLBs. */
  CACHE_TRAFFIC(
      1000, Double.POSITIVE_INFINITY, "PAPI_TLB_\\w+|(?!PAPI_).*(HIT|CACHE|TLB|L[123]).*");

  /** The counter that every set should hold. */
  public static final String INSTRUCTIONS_PRESET = "PAPI_TOT_INS";

  /** Exact names come first, and a word such as MISS decides before a word such as RETIRED. */
  private static final List<CounterKind> BY_PRECEDENCE =
      List.of(
          INSTRUCTIONS,
          SOME_INSTRUCTIONS,
          CYCLES,
          REFERENCE_CYCLES,
          STALLS,
          MISSES,
          CACHE_TRAFFIC,
          FLOATING_POINT,
          OTHER_WORK);

  /** A name may begin with its processor, and may end with the privilege levels that it counts. */
  private static final Pattern QUALIFIERS = Pattern.compile("^\\w+::(?!:)|(:[UKH](=\\d)?)+$");

  private static final Map<String, CounterKind> KNOWN = new ConcurrentHashMap<>();

  private final double mostPerNanosecond;
  private final double mostPerInstruction;
  private final String names;

  CounterKind(double mostPerNanosecond, double mostPerInstruction, String names) {
    this.mostPerNanosecond = mostPerNanosecond;
    this.mostPerInstruction = mostPerInstruction;
    this.names = names;
  }

  /** The kind of a counter. */
  public static CounterKind of(String name) {
    return KNOWN.computeIfAbsent(name, CounterKind::classify);
  }

  /** The most that a counter can count in some time; infinite if it is no event of a core. */
  public static double mostIn(String name, double nanoseconds) {
    return isOfCore(name) ? of(name).mostPerNanosecond * nanoseconds : Double.POSITIVE_INFINITY;
  }

  /**
   * The most that this kind counts in a number of instructions, which may be unknown and then is 0
   * or less. A few instructions can exceed it, since one string instruction makes many loads.
   */
  public double mostFor(double instructions) {
    return instructions > 0 ? mostPerInstruction * instructions : Double.POSITIVE_INFINITY;
  }

  /** The index of the first of the counters that is of this kind, or -1. */
  public int indexIn(List<Counter> counters) {
    return counters.stream().map(counter -> of(counter.name())).toList().indexOf(this);
  }

  /** The name of the first of the counters that is of this kind. */
  public Optional<String> nameIn(List<Counter> counters) {
    return counters.stream().map(Counter::name).filter(name -> of(name) == this).findFirst();
  }

  /** Whether it counts retired instructions, all or some. */
  public boolean countsInstructions() {
    return this == INSTRUCTIONS || this == SOME_INSTRUCTIONS;
  }

  /** Whether the same work gives the same count. */
  public boolean countsWork() {
    return compareTo(UNKNOWN) < 0;
  }

  /** Whether the count depends on the machine's state, and so differs from run to run. */
  public boolean neverRepeats() {
    return compareTo(UNKNOWN) > 0;
  }

  /** Whether it counts cycles of any sort, and so gives the time away. */
  public boolean isClock() {
    return this == CYCLES || this == REFERENCE_CYCLES || this == STALLS;
  }

  /** The counter of work that measures it best among some names, or empty if there is none. */
  public static String bestMeasureOfWork(Stream<String> names) {
    return names
        .filter(name -> of(name).countsWork())
        .reduce((best, name) -> of(name).compareTo(of(best)) < 0 ? name : best)
        .orElse("");
  }

  private static CounterKind classify(String name) {
    String bare = QUALIFIERS.matcher(name.toUpperCase(Locale.ROOT)).replaceAll("");
    return BY_PRECEDENCE.stream()
        .filter(kind -> isOfCore(name) && bare.matches(kind.names))
        .findFirst()
        .orElse(UNKNOWN);
  }

  /** PAPI's other components have names such as rapl:::PACKAGE_ENERGY. */
  private static boolean isOfCore(String name) {
    return !name.contains(":::");
  }
}
