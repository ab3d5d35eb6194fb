package io.prvfuse.heuristics;

import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.CallNames;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** How alike the runs' sequences of MPI calls are. */
public enum CallSimilarity {
  /** Every thread makes the same calls in the same order in all runs. */
  IDENTICAL,
  /** At least 95 % of the stretches of eight calls recur, with their partners and sizes. */
  VARY_A_LITTLE,
  /** The calls differ by more than that. */
  IRREGULAR;

  private static final int STRETCH = 8;
  private static final double MOSTLY = 0.95;

  private record Overlap(boolean identical, long shared, long all) {
    Overlap plus(Overlap other) {
      return new Overlap(identical && other.identical, shared + other.shared, all + other.all);
    }
  }

  /** Compares each run with the first, and gives the least similarity. */
  public static CallSimilarity of(Runs runs) {
    return runs.list().stream()
        .skip(1)
        .map(other -> of(runs.list().get(0), other))
        .max(Comparator.naturalOrder())
        .orElse(IDENTICAL);
  }

  private static CallSimilarity of(Run first, Run other) {
    List<ThreadId> threads =
        Stream.concat(first.threads().stream(), other.threads().stream()).distinct().toList();
    Overlap[] overlaps = new Overlap[threads.size()];
    Parallel.forEach(
        threads.size(),
        first.workspace().threads(),
        index -> {
          overlaps[index] =
              overlap(
                  BurstColumns.of(first, threads.get(index)),
                  BurstColumns.of(other, threads.get(index)));
        });
    Overlap sum = Arrays.stream(overlaps).reduce(new Overlap(true, 0, 0), Overlap::plus);
    if (sum.identical()) {
      return IDENTICAL;
    }
    return sum.shared() >= MOSTLY * sum.all() ? VARY_A_LITTLE : IRREGULAR;
  }

  private static Overlap overlap(BurstColumns ours, BurstColumns theirs) {
    CallNames names = new CallNames();
    int[] a = names.of(ours);
    int[] b = names.of(theirs);
    if (Arrays.equals(a, b)) {
      return new Overlap(true, a.length, a.length);
    }
    Long2IntOpenHashMap unclaimed = new Long2IntOpenHashMap();
    for (int call = 0; call < a.length; call++) {
      unclaimed.addTo(stretchEndingAt(ours, a, call), 1);
    }
    long shared = 0;
    for (int call = 0; call < b.length; call++) {
      if (unclaimed.addTo(stretchEndingAt(theirs, b, call), -1) > 0) {
        shared++;
      }
    }
    return new Overlap(false, shared, Math.max(a.length, b.length));
  }

  private static long stretchEndingAt(BurstColumns bursts, int[] calls, int last) {
    long hash = 0;
    for (int call = Math.max(0, last - STRETCH + 1); call <= last; call++) {
      long peer = (long) bursts.calls.traffic().partner[call] << Integer.SIZE;
      hash =
          HashCommon.mix(
              HashCommon.mix(hash + peer + calls[call]) + bursts.calls.traffic().bytes[call]);
    }
    return hash;
  }
}
