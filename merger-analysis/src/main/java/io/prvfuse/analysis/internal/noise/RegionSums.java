package io.prvfuse.analysis.internal.noise;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.analysis.internal.bursts.ThreadWalk;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.columns.PairSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One counter of one rank: for each region, each run's sum over the bursts that have a value in all
 * runs.
 */
final class RegionSums {
  private static final int HEAP_PER_KEPT_BYTE = 16;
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

  private RegionSums(ThreadId rank) {
    this.rank = rank;
  }

  /**
   * Hands each rank's sums in order, with the index of their counter, to one consumer and then to
   * another. The merge is gone through again only if the sums are too many to keep.
   */
  static void walkTwice(
      FusedTable fused,
      List<SharedCounter> counters,
      BiConsumer<Integer, RegionSums> first,
      BiConsumer<Integer, RegionSums> second) {
    List<List<RegionSums>> kept = new ArrayList<>();
    AtomicLong room = new AtomicLong(BlockStore.plannedHeap() / HEAP_PER_KEPT_BYTE);
    walk(
        fused,
        counters,
        rank -> {
          handOver(rank, first);
          if (room.addAndGet(-rank.stream().mapToLong(RegionSums::bytes).sum()) >= 0) {
            kept.add(rank);
          } else {
            kept.clear();
          }
        });
    if (room.get() >= 0) {
      kept.forEach(rank -> handOver(rank, second));
    } else {
      walk(fused, counters, rank -> handOver(rank, second));
    }
  }

  private static void walk(
      FusedTable fused, List<SharedCounter> counters, Consumer<List<RegionSums>> consumer) {
    ThreadWalk.byGroup(
        fused,
        ThreadWalk.ranks(fused),
        "summing",
        threads -> ofRank(fused, counters, threads),
        consumer);
  }

  private static void handOver(List<RegionSums> rank, BiConsumer<Integer, RegionSums> consumer) {
    IntStream.range(0, rank.size()).forEach(index -> consumer.accept(index, rank.get(index)));
  }

  private long bytes() {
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

  private static List<RegionSums> ofRank(
      FusedTable fused, List<SharedCounter> counters, List<ThreadId> threads) {
    List<RegionSums> all = counters.stream().map(each -> new RegionSums(threads.get(0))).toList();
    for (ThreadId thread : threads) {
      PairSource.Pairs pairs = PairSource.of(fused, thread);
      CallPair.Index index = CallPair.index(pairs.base());
      for (int i = 0; i < all.size(); i++) {
        all.get(i)
            .add(pairs.base(), index, counters.get(i).measured(fused, pairs, verdict -> true));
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
