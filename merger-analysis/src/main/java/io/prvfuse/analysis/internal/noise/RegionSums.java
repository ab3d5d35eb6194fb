package io.prvfuse.analysis.internal.noise;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.analysis.internal.bursts.ThreadWalk;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.ThreadId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * One counter of one rank: for each region, each run's sum over the bursts that have a value in all
 * runs.
 */
final class RegionSums {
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

  private RegionSums(ThreadId rank) {
    this.rank = rank;
  }

  /** Hands over each rank's sums in order, with the index of their counter. */
  static void walk(
      FusedTable fused, List<SharedCounter> counters, BiConsumer<Integer, RegionSums> consumer) {
    ThreadWalk.byGroup(
        fused,
        ThreadWalk.ranks(fused),
        "summing",
        threads -> ofRank(fused, counters, threads),
        rank -> IntStream.range(0, rank.size()).forEach(i -> consumer.accept(i, rank.get(i))));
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

  private static List<RegionSums> ofRank(
      FusedTable fused, List<SharedCounter> counters, List<ThreadId> threads) {
    List<RegionSums> all = counters.stream().map(each -> new RegionSums(threads.get(0))).toList();
    for (ThreadId thread : threads) {
      FusedBursts bursts = fused.bursts(thread);
      CallPair.Index index = CallPair.index(bursts.base());
      for (int i = 0; i < all.size(); i++) {
        all.get(i).add(bursts, index, counters.get(i).measured(fused, bursts, verdict -> true));
      }
    }
    return all;
  }

  private void add(BurstTable bursts, CallPair.Index index, long[][] values) {
    List<Sum> regions =
        index.regions().stream()
            .map(region -> sums.computeIfAbsent(region, absent -> new Sum(values.length)))
            .toList();
    for (int burst = 0; burst < bursts.size(); burst++) {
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
