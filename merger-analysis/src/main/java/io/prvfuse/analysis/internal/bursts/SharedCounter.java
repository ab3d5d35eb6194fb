package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A counter, or the compute time, that several runs of a merge measured.
 *
 * @param runs their numbers; the first is the base, if it is among them
 */
public record SharedCounter(String name, List<Integer> runs, boolean isTime) {
  /** The counters that at least two runs have, in the order in which they first appear. */
  public static List<SharedCounter> allOf(FusedTable fused) {
    Map<String, List<Integer>> runsByName = new LinkedHashMap<>();
    for (int run : runsOf(fused)) {
      for (Counter counter : fused.run(run).counters()) {
        runsByName.computeIfAbsent(counter.name(), name -> new ArrayList<>()).add(run);
      }
    }
    return runsByName.entrySet().stream()
        .filter(entry -> entry.getValue().size() > 1)
        .map(entry -> new SharedCounter(entry.getKey(), List.copyOf(entry.getValue()), false))
        .toList();
  }

  public static SharedCounter timeOf(FusedTable fused) {
    return new SharedCounter("time", runsOf(fused), true);
  }

  /** The numbers of all runs, the base first. */
  public static List<Integer> runsOf(FusedTable fused) {
    return Stream.concat(
            Stream.of(fused.provenance().orElseThrow().baseRun()), fused.otherRuns().stream())
        .toList();
  }

  /**
   * What each run itself measured on the heads of one thread's bursts, by index into {@link #runs}
   * and base burst. A burst with no pair, or none that is accepted, has a missing value.
   */
  public long[][] measured(FusedTable fused, FusedBursts thread, Predicate<Status> accepted) {
    long[][] values = new long[runs.size()][];
    for (int i = 0; i < values.length; i++) {
      int run = runs.get(i);
      int counter = fused.run(run).counterIndex(name);
      values[i] =
          fused.otherRuns().contains(run)
              ? ofPairs(thread, thread.pairing(run), counter, accepted)
              : column((BurstColumns) thread.base(), counter);
    }
    return values;
  }

  private long[] ofPairs(
      BurstTable thread, Pairing pairs, int counter, Predicate<Status> accepted) {
    long[] values = new long[thread.size()];
    for (int burst = 0; burst < values.length; burst++) {
      values[burst] =
          pairs.isPaired(burst) && accepted.test(pairs.verdict(burst))
              ? value(pairs.sourceTable(burst), counter, pairs.sourceBurst(burst))
              : BurstTable.MISSING;
    }
    return values;
  }

  private long[] column(BurstColumns bursts, int counter) {
    return isTime ? ThreadColumns.computeNs(bursts) : ThreadColumns.headCounts(bursts, counter);
  }

  private long value(BurstTable bursts, int counter, int burst) {
    return isTime ? bursts.usefulNs(burst, Part.HEAD) : bursts.count(counter, burst, Part.HEAD);
  }
}
