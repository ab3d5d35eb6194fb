package io.prvfuse.analysis.internal.phases;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads the rates of one thread's heads. It takes only what was measured on the base's own work, so
 * neither an estimate nor the count of another run's different burst decides a phase.
 */
final class RateReader {
  private final BurstColumns bursts;
  private final int baseRun;
  private final int[] dividends;
  private final int[] divisors;
  private final int[] counters;
  private final int work;
  // Each counter's value by its index plus 1. The useful time comes first.
  private final double[] values;

  RateReader(List<Rate> rates, Run run, BurstColumns bursts) {
    this.bursts = bursts;
    baseRun = run.provenance().map(Provenance::baseRun).orElse(1);
    dividends = rates.stream().mapToInt(rate -> run.counterIndex(rate.dividend())).toArray();
    divisors = rates.stream().mapToInt(rate -> run.counterIndex(rate.divisor())).toArray();
    counters =
        IntStream.concat(IntStream.of(dividends), IntStream.of(divisors))
            .filter(counter -> counter >= 0)
            .distinct()
            .toArray();
    work = rates.isEmpty() ? -1 : run.counterIndex(rates.get(0).work());
    values = new double[run.counters().size() + 1];
  }

  /** The work of the head that was read last, or its time if no counter measures work. */
  float work() {
    return (float) values[work + 1];
  }

  /** Fills in a head's rates, with NaN for each that is missing. Returns whether it has any. */
  boolean read(int burst, float[] rates) {
    values[0] = (double) bursts.usefulNs(burst, Part.HEAD);
    int trustedRun = baseRun;
    for (int counter : counters) {
      long count = bursts.count(counter, burst, Part.HEAD);
      boolean trusted = count != BurstTable.MISSING;
      if (trusted && bursts.origins.isOfMerge()) {
        int mark = bursts.origins.mark(counter, burst, Part.HEAD);
        trusted = mark == trustedRun || isOfBaseWork(mark, burst);
        trustedRun = trusted ? mark : trustedRun;
      }
      values[counter + 1] = trusted ? (double) count : Double.NaN;
    }
    boolean any = false;
    for (int rate = 0; rate < rates.length; rate++) {
      double divisor = values[divisors[rate] + 1];
      rates[rate] = divisor > 0 ? (float) (values[dividends[rate] + 1] / divisor) : Float.NaN;
      any |= !Float.isNaN(rates[rate]);
    }
    return any;
  }

  private boolean isOfBaseWork(int mark, int burst) {
    if (mark == baseRun || mark > Origins.ESTIMATE) {
      return mark == baseRun;
    }
    Status status = bursts.statusIfAny(mark, burst, Part.HEAD);
    return status == Status.CONFIRMED || status == Status.UNCHECKED;
  }
}
