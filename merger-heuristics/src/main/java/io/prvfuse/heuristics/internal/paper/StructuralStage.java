package io.prvfuse.heuristics.internal.paper;

import io.prvfuse.api.Side;
import io.prvfuse.api.Stage;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.Weights;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The published method's last stage. Bursts of one region and pattern are paired one to one, the
 * best score first.
 *
 * <p>The talk's slides fix the weights and the threshold, and the rest is our reading. Time is the
 * difference of the relative starts in the region, size is |a - b| / max(a, b), and partner is 0 or
 * 1. The last two are averaged over both calls.
 *
 * <p>In a small group every pair is scored. In a large one that would take quadratic time, so a
 * burst meets only its neighbours in time, and those among the bursts with the same messages. This
 * is repeated on what is left with a rising limit, so that good pairs still come first.
 */
final class StructuralStage {
  private static final int MOST_PAIRS_SCORED_IN_FULL = 1 << 14;
  private static final int NEIGHBOURS_EACH_WAY = 2;
  private static final double[] LIMIT_SHARES = {
    1 / 4096.0, 1 / 256.0, 1 / 32.0, 1 / 8.0, 1 / 4.0, 1 / 2.0, 1, 1, 1, 1, 1, 1
  };
  private static final List<Side> SIDES = List.of(Side.values());

  private final Placed base;
  private final Placed other;
  private final int thread;
  private final Weights weights;
  private final double threshold;
  private final ThreadPairs pairs;

  /** The score's bits, which sort as the score does, above the index of the candidate. */
  private final LongArrayList ranking = new LongArrayList();

  /** The base's burst above the other run's. */
  private final LongArrayList candidates = new LongArrayList();

  /** A thread's bursts, each with its relative start in its region. */
  private static final class Placed {
    final BurstColumns bursts;
    final double[] position;

    Placed(BurstColumns bursts) {
      this.bursts = bursts;
      position = new double[bursts.size];
      for (int from = 0; from < bursts.size; ) {
        int end = regionEnd(from);
        long beginNs = bursts.beginNs(from);
        double lengthNs = (double) Math.max(1, bursts.endNs(end - 1) - beginNs);
        for (; from < end; from++) {
          position[from] = (double) (bursts.beginNs(from) - beginNs) / lengthNs;
        }
      }
    }

    int regionEnd(int from) {
      int end = from + 1;
      while (end < bursts.size && bursts.region[end] == bursts.region[from]) {
        end++;
      }
      return end;
    }

    /** Sorts by a hash of sizes and partners, if asked to, and then by position. */
    long key(int burst, boolean byMessages) {
      long hash = 0;
      for (int call = burst; byMessages && call <= burst + 1; call++) {
        hash =
            HashCommon.mix(
                HashCommon.mix(hash + bursts.calls.traffic().bytes[call])
                    + bursts.calls.traffic().partner[call]);
      }
      return (hash & -1L << Integer.SIZE) | (long) (position[burst] * Integer.MAX_VALUE);
    }
  }

  StructuralStage(
      BurstColumns base,
      BurstColumns other,
      int thread,
      MergeSettings settings,
      ThreadPairs pairs) {
    this.base = new Placed(base);
    this.other = new Placed(other);
    this.thread = thread;
    this.pairs = pairs;
    weights = settings.weights();
    threshold = settings.threshold();
  }

  /** Pairs the base's bursts that have no pair with the other run's that are not taken. */
  void match(int[] basePatterns, int[] otherPatterns, BitSet taken) {
    int a = 0;
    int b = 0;
    while (a < basePatterns.length && b < otherPatterns.length) {
      int order = Integer.compare(base.bursts.region[a], other.bursts.region[b]);
      int endA = order <= 0 ? base.regionEnd(a) : a;
      int endB = order >= 0 ? other.regionEnd(b) : b;
      if (order == 0) {
        Map<Integer, IntArrayList> theirs = groups(otherPatterns, b, endB, taken::get);
        groups(basePatterns, a, endA, pairs::isPaired)
            .forEach(
                (pattern, ours) ->
                    matchGroup(ours, theirs.getOrDefault(pattern, new IntArrayList()), taken));
      }
      a = endA;
      b = endB;
    }
  }

  private static Map<Integer, IntArrayList> groups(
      int[] patterns, int from, int end, IntPredicate paired) {
    Map<Integer, IntArrayList> groups = new HashMap<>();
    for (int burst = from; burst < end; burst++) {
      if (!paired.test(burst)) {
        groups.computeIfAbsent(patterns[burst], first -> new IntArrayList()).add(burst);
      }
    }
    return groups;
  }

  private void matchGroup(IntArrayList ours, IntArrayList theirs, BitSet taken) {
    for (double share : LIMIT_SHARES) {
      if ((long) ours.size() * theirs.size() <= MOST_PAIRS_SCORED_IN_FULL) {
        for (int i = 0; i < ours.size(); i++) {
          for (int j = 0; j < theirs.size(); j++) {
            propose(ours.getInt(i), theirs.getInt(j), threshold);
          }
        }
        acceptBestFirst(taken);
        return;
      }
      proposeNeighbours(ours, theirs, false, share * threshold);
      proposeNeighbours(ours, theirs, true, share * threshold);
      acceptBestFirst(taken);
      ours.removeIf((IntPredicate) pairs::isPaired);
      theirs.removeIf((IntPredicate) taken::get);
    }
  }

  private void proposeNeighbours(
      IntArrayList ours, IntArrayList theirs, boolean byMessages, double limit) {
    long[] keys = new long[theirs.size()];
    Arrays.setAll(keys, j -> other.key(theirs.getInt(j), byMessages));
    int[] order = IntStream.range(0, keys.length).toArray();
    LongArrays.radixSortIndirect(order, keys, true);
    long[] sorted = Arrays.stream(order).mapToLong(j -> keys[j]).toArray();
    for (int i = 0; i < ours.size(); i++) {
      int burst = ours.getInt(i);
      int found = Arrays.binarySearch(sorted, base.key(burst, byMessages));
      int at = found < 0 ? -found - 1 : found;
      int end = Math.min(sorted.length, at + NEIGHBOURS_EACH_WAY);
      for (int j = Math.max(0, at - NEIGHBOURS_EACH_WAY); j < end; j++) {
        propose(burst, theirs.getInt(order[j]), limit);
      }
    }
  }

  private void propose(int burst, int source, double limit) {
    double score = score(burst, source);
    if (score < limit) {
      ranking.add((long) Float.floatToIntBits((float) score) << Integer.SIZE | candidates.size());
      candidates.add((long) burst << Integer.SIZE | source);
    }
  }

  private void acceptBestFirst(BitSet taken) {
    Arrays.sort(ranking.elements(), 0, ranking.size());
    for (int i = 0; i < ranking.size(); i++) {
      long candidate = candidates.getLong((int) ranking.getLong(i));
      int burst = (int) (candidate >>> Integer.SIZE);
      int source = (int) candidate;
      if (!pairs.isPaired(burst) && !taken.get(source)) {
        pairs.pair(burst, thread, source, Stage.STRUCTURAL);
        pairs.score[burst] = Float.intBitsToFloat((int) (ranking.getLong(i) >>> Integer.SIZE));
        taken.set(source);
      }
    }
    ranking.clear();
    candidates.clear();
  }

  private double score(int burst, int source) {
    double size = 0;
    double partner = 0;
    for (Side side : SIDES) {
      long ours = Math.max(0, base.bursts.bytes(burst, side));
      long theirs = Math.max(0, other.bursts.bytes(source, side));
      size +=
          ours == theirs ? 0 : (double) Math.abs(ours - theirs) / (double) Math.max(ours, theirs);
      partner += base.bursts.partner(burst, side) == other.bursts.partner(source, side) ? 0 : 1;
    }
    return weights.time() * Math.abs(base.position[burst] - other.position[source])
        + weights.size() * size / 2
        + weights.partner() * partner / 2;
  }
}
