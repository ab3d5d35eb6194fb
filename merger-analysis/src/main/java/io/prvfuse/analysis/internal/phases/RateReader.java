package io.prvfuse.analysis.internal.phases;

import io.prvfuse.analysis.internal.bursts.PartCounts;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads the rates of one thread's heads. It takes only what was measured on the base's own work, so
 * neither an estimate nor the count of another run's different burst decides a phase.
 */
final class RateReader {
  private final PartCounts counts;
  private final int[] dividends;
  private final int[] divisors;

  private final int work;
  // Each counter's value by its index plus 1. The useful time comes first.
  private final double[] values;

  RateReader(List<Rate> rates, Run run, BurstColumns bursts) {

    dividends = rates.stream().mapToInt(rate -> run.counterIndex(rate.dividend())).toArray();
    divisors = rates.stream().mapToInt(rate -> run.counterIndex(rate.divisor())).toArray();
    int[] counters =
        IntStream.concat(IntStream.of(dividends), IntStream.of(divisors))
            .filter(counter -> counter >= 0)
            .distinct()
            .toArray();
    counts = new PartCounts(run, bursts, counters);
    work = rates.isEmpty() ? -1 : run.counterIndex(rates.get(0).work());
    values = new double[run.counters().size() + 1];
  }

  /** The work of the head that was read last, or its time if no counter measures work. */
  float work() {
    return (float) values[work + 1];
  }

  /** Fills in a head's rates, with NaN for each that is missing. Returns whether it has any. */
  boolean read(int burst, float[] rates) {
    counts.read(burst, Part.HEAD);
    values[0] = (double) counts.usefulNs;
    for (int counter : counts.counters) {
      values[counter + 1] =
          counts.isMeasuredOnBaseWork(counter) ? (double) counts.count[counter] : Double.NaN;
    }
    boolean any = false;
    for (int rate = 0; rate < rates.length; rate++) {
      double divisor = values[divisors[rate] + 1];
      rates[rate] = divisor > 0 ? (float) (values[dividends[rate] + 1] / divisor) : Float.NaN;
      any |= !Float.isNaN(rates[rate]);
    }
    return any;
  }
}
