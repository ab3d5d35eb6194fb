package io.prvfuse.analysis.internal.phases;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.counters.CounterKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One way in which a head behaves, whatever its size: a count over another, or over the time.
 *
 * @param divisor a counter's name, or empty for the useful time in nanoseconds
 */
public record Rate(String dividend, String divisor) {
  // These are the relative differences that still pass for the same behaviour.
  private static final double WORK_TOLERANCE = 0.1;
  private static final double SPEED_TOLERANCE = 0.2;
  private static final double NOISY_TOLERANCE = 0.4;
  private static final int PER = 1000;
  private static final MathContext DIGITS = new MathContext(2);
  private static final Map<String, String> WORDS =
      Map.ofEntries(
          Map.entry("PAPI_L1_DCM", "L1 misses"),
          Map.entry("PAPI_L2_DCM", "L2 misses"),
          Map.entry("PAPI_L3_TCM", "L3 misses"),
          Map.entry("PAPI_L1_TCM", "L1 data and instruction misses"),
          Map.entry("PAPI_L2_TCM", "L2 data and instruction misses"),
          Map.entry("PAPI_TLB_DM", "TLB misses"),
          Map.entry("PAPI_LST_INS", "loads and stores"),
          Map.entry("PAPI_BR_MSP", "mispredicted branches"),
          Map.entry("PAPI_BR_INS", "branches"),
          Map.entry("PAPI_LD_INS", "loads"),
          Map.entry("PAPI_SR_INS", "stores"),
          Map.entry("PAPI_DP_OPS", "double-precision flops"),
          Map.entry("PAPI_SP_OPS", "single-precision flops"),
          Map.entry("PAPI_FP_OPS", "flops"),
          Map.entry("PAPI_FP_INS", "FP instructions"),
          Map.entry("PAPI_VEC_INS", "vector instructions"),
          Map.entry("PAPI_VEC_DP", "double-precision vector instructions"),
          Map.entry("PAPI_VEC_SP", "single-precision vector instructions"),
          Map.entry("PAPI_RES_STL", "stalled cycles"),
          Map.entry("RESOURCE_STALLS", "stalled cycles"));

  /**
   * The rates of the counters that all runs have: IPC first, then each counter per instruction.
   * With no count of instructions, another counter of work stands in, or else the time.
   */
  static List<Rate> sharedBy(List<? extends Run> runs) {
    List<String> counters =
        runs.get(0).counters().stream()
            .map(Counter::name)
            .filter(name -> runs.stream().allMatch(run -> isRecorded(run, name)))
            .toList();
    String work = CounterKind.bestMeasureOfWork(counters.stream());
    List<Rate> rates = new ArrayList<>();
    for (String counter : counters) {
      if (CounterKind.of(counter) == CounterKind.CYCLES && !work.isEmpty()) {
        rates.add(0, new Rate(work, counter));
      } else if (!counter.equals(work)) {
        rates.add(new Rate(counter, work));
      }
    }
    return rates.isEmpty() && !work.isEmpty() ? List.of(new Rate(work, "")) : rates;
  }

  /** A copy such as NAME@2 would only count its counter twice. */
  private static boolean isRecorded(Run run, String counter) {
    return run.counterIndex(counter) >= 0
        && run.provenance().map(merge -> !merge.runsWith(counter).isEmpty()).orElse(true);
  }

  public boolean isIn(Run run) {
    return run.counterIndex(dividend) >= 0 && (divisor.isEmpty() || run.counterIndex(divisor) >= 0);
  }

  /** Whether it tells how fast the work went. */
  boolean isSpeed() {
    return divisor.isEmpty() || CounterKind.of(divisor) == CounterKind.CYCLES;
  }

  /** The counter that measures the work, or empty if it is a rate over time. */
  String work() {
    return isSpeed() && !divisor.isEmpty() ? dividend : divisor;
  }

  /** A head's count of the divisor, given its value of this rate. */
  double divisorOf(Head head, double value) {
    if (divisor.isEmpty()) {
      return (double) head.usefulNs();
    }
    return isSpeed() ? head.work() / value : head.work();
  }

  /** Whether the code alone decides it, so that it repeats on any machine. */
  boolean isMix() {
    return !isSpeed() && CounterKind.of(dividend).countsWork();
  }

  double tolerance() {
    if (isMix()) {
      return WORK_TOLERANCE;
    }
    return isSpeed() && !CounterKind.of(dividend).neverRepeats()
        ? SPEED_TOLERANCE
        : NOISY_TOLERANCE;
  }

  /** Such as {@code IPC} or {@code L2 misses per 1,000 instructions}. */
  public String label() {
    return isIpc() ? "IPC" : words(dividend) + " per " + unit();
  }

  /** A value of this rate in the unit of its {@link #label}. */
  public double inUnit(double value) {
    return isIpc() ? value : PER * value;
  }

  /** Such as {@code 20 L2 misses per 1,000 instructions}, or without the unit if it follows. */
  String say(double value, boolean withUnit) {
    double shown = inUnit(value);
    String number =
        shown > 0 && shown < 0.01
            ? "under 0.01"
            : new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(BigDecimal.valueOf(shown).round(DIGITS));
    if (isIpc()) {
      return "IPC " + number;
    }
    return number + " " + (withUnit ? label() : words(dividend));
  }

  private boolean isIpc() {
    return CounterKind.of(dividend) == CounterKind.INSTRUCTIONS
        && CounterKind.of(divisor) == CounterKind.CYCLES;
  }

  private String unit() {
    return divisor.isEmpty() ? "microsecond" : "1,000 " + words(divisor);
  }

  private static String words(String counter) {
    return switch (CounterKind.of(counter)) {
      case INSTRUCTIONS -> "instructions";
      case CYCLES -> "cycles";
      default -> WORDS.getOrDefault(counter, counter);
    };
  }
}
