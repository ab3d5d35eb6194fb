package io.prvfuse.analysis.internal.noise;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One counter of one rank: for each region, each run's sum over the bursts that have a value in all
 * runs.
 */
final class RegionSums {

  private static final int BYTES_PER_OBJECT = 120;

  private final ThreadId rank;
  private final Map<CallPair, Sum> sums = new LinkedHashMap<>();
  private long allNs;

  /** One region's sums. */
  static final class Sum {
    /** By index into {@link SharedCounter#runs()}. */
    final double[] byRun;

    /** The base's compute time in the bursts that were summed. */
    long computeNs;

    Sum(int runs) {
      byRun = new double[runs];
    }
  }

  /** Sums up one thread, given what each run measured on its bursts. */
  RegionSums(BurstTable bursts, CallPair.Index index, long[][] values, TimeWindow window) {
    rank = bursts.thread();
    add(bursts, index, values, window);
  }

  /** Adds a later thread of the rank. */
  void addAll(RegionSums more) {
    allNs += more.allNs;
    more.sums.forEach(
        (region, added) -> {
          Sum sum = sums.putIfAbsent(region, added);
          if (sum != null) {
            sum.computeNs += added.computeNs;
            Arrays.setAll(sum.byRun, run -> sum.byRun[run] + added.byRun[run]);
          }
        });
  }

  long bytes() {
    return BYTES_PER_OBJECT
        + sums.values().stream()
            .mapToLong(sum -> BYTES_PER_OBJECT + (long) Double.BYTES * sum.byRun.length)
            .sum();
  }

  /** The rank's first thread. */
  ThreadId rank() {
    return rank;
  }

  Map<CallPair, Sum> byRegion() {
    return sums;
  }

  /** The rank's whole compute time in the base. */
  long allNs() {
    return allNs;
  }

  private void add(BurstTable bursts, CallPair.Index index, long[][] values, TimeWindow window) {
    List<Sum> regions =
        index.regions().stream()
            .map(region -> sums.computeIfAbsent(region, absent -> new Sum(values.length)))
            .toList();
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (!window.contains(bursts, burst)) {
        continue;
      }

      long ns = bursts.usefulNs(burst, Part.HEAD);
      allNs += ns;
      if (isInAllRuns(values, burst)) {
        Sum sum = regions.get(index.ofBurst()[burst]);
        sum.computeNs += ns;
        for (int run = 0; run < values.length; run++) {
          sum.byRun[run] += (double) values[run][burst];
        }
      }
    }
  }

  private static boolean isInAllRuns(long[][] values, int burst) {
    for (long[] run : values) {
      if (run[burst] == BurstTable.MISSING) {
        return false;
      }
    }
    return true;
  }
}
