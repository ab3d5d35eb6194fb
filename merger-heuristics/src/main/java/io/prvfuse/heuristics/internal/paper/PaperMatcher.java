package io.prvfuse.heuristics.internal.paper;

import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.heuristics.internal.inputs.CallNames;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The method of "Heuristic-Based Merging of HPC Traces" (Orteu Aubach, Banchelli, Clascà,
 * Garcia-Gasulla), or one of its three stages alone. It stays on one thread, and a pattern is the
 * two calls around a burst.
 */
public final class PaperMatcher implements ThreadMatcher {
  private final List<ThreadId> otherThreads;
  private final MergeSettings settings;

  public PaperMatcher(Run other, MergeSettings settings) {
    otherThreads = other.threads();
    this.settings = settings;
  }

  @Override
  public ThreadPairs match(BurstColumns base, BurstColumns other) {
    ThreadPairs pairs = new ThreadPairs(base.size);
    if (base.size == 0 || other.size == 0) {
      return pairs;
    }
    int thread = Collections.binarySearch(otherThreads, other.thread());
    CallNames names = new CallNames();
    int[] baseCalls = names.of(base);
    int[] otherCalls = names.of(other);
    if (uses(Strategy.DIRECT) && Arrays.equals(baseCalls, otherCalls)) {
      for (int burst = 0; burst < base.size; burst++) {
        pairs.pair(burst, thread, burst, Stage.DIRECT);
      }
      return pairs;
    }
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    int[] basePatterns = patterns(base, baseCalls, numbers);
    int[] otherPatterns = patterns(other, otherCalls, numbers);
    BitSet taken = new BitSet();
    if (uses(Strategy.PATTERN)) {
      pairEquallyFrequent(basePatterns, otherPatterns, numbers.size(), thread, pairs, taken);
    }
    if (uses(Strategy.STRUCTURAL)) {
      new StructuralStage(base, other, thread, settings, pairs)
          .match(basePatterns, otherPatterns, taken);
    }
    return pairs;
  }

  private boolean uses(Strategy stage) {
    Strategy strategy = settings.strategy();
    return strategy == stage || strategy == Strategy.PAPER || strategy == Strategy.AUTO;
  }

  private static int[] patterns(BurstColumns bursts, int[] calls, Long2IntOpenHashMap numbers) {
    int[] patterns = new int[bursts.size];
    for (int burst = 0; burst < patterns.length; burst++) {
      long before = bursts.fromStates ? 0 : calls[burst];
      long key = before << Integer.SIZE | calls[burst + 1];
      patterns[burst] = numbers.computeIfAbsent(key, (long unseen) -> numbers.size());
    }
    return patterns;
  }

  private static void pairEquallyFrequent(
      int[] base, int[] other, int patterns, int thread, ThreadPairs pairs, BitSet taken) {
    int[] surplus = new int[patterns];
    int[] first = new int[patterns];
    int[] following = new int[other.length];
    for (int burst = other.length - 1; burst >= 0; burst--) {
      following[burst] = first[other[burst]];
      first[other[burst]] = burst;
      surplus[other[burst]]--;
    }
    for (int pattern : base) {
      surplus[pattern]++;
    }
    for (int burst = 0; burst < base.length; burst++) {
      if (surplus[base[burst]] == 0) {
        int source = first[base[burst]];
        first[base[burst]] = following[source];
        pairs.pair(burst, thread, source, Stage.PATTERN);
        taken.set(source);
      }
    }
  }
}
