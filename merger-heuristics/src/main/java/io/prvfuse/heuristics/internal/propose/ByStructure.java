package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Stage;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.align.BurstSequence;
import io.prvfuse.heuristics.internal.align.CollectiveCuts;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.align.StructureScore;
import io.prvfuse.heuristics.internal.evidence.HeadCounts;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Pairs one thread with the same thread of another run by structure alone. Identical threads pair
 * by position. Otherwise messages and the alignment propose candidates, which are assigned best
 * first and one to one.
 */
public final class ByStructure {
  private static final int NONE = ThreadPairs.NONE;

  private final ThreadPairs pairs;
  private final int sourceThread;
  private final StructureScore structure;
  private final BitSet taken = new BitSet();

  /** Each candidate's lack of points above its index, so that sorting puts the best first. */
  private final LongArrayList ranking = new LongArrayList();

  /** Each candidate's base burst, its burst in the other run, and the stage that proposed it. */
  private final IntArrayList candidates = new IntArrayList();

  private ByStructure(ThreadPairs pairs, int sourceThread, StructureScore structure) {
    this.pairs = pairs;
    this.sourceThread = sourceThread;
    this.structure = structure;
  }

  /** The pairs of a thread, which has the given index among the other run's threads. */
  public static ThreadPairs pair(ThreadPlaces places, HeadCounts counts, int sourceThread) {
    ThreadPairs pairs = new ThreadPairs(places.base.size);
    if (places.base.size == 0 || places.other.size == 0) {
      return pairs;
    }
    if (Tuning.BY_POSITION && places.areIdentical()) {
      for (int burst = 0; burst < pairs.size(); burst++) {
        pairs.pair(burst, sourceThread, burst, Stage.DIRECT);
      }
      return pairs;
    }
    int size = counts.measureOfSize();
    StructureScore structure =
        new StructureScore(
            BurstSequence.ofBursts(
                places.base, places.baseKeys, size < 0 ? unknown(places.base) : counts.base[size]),
            BurstSequence.ofBursts(
                places.other,
                places.otherKeys,
                size < 0 ? unknown(places.other) : counts.other[size]));
    new ByStructure(pairs, sourceThread, structure).assign(places);
    return pairs;
  }

  private void assign(ThreadPlaces places) {
    List<Stretch> stretches = CollectiveCuts.cut(places.base, places.other, structure);
    ByMessage messages = new ByMessage(places, stretches);
    // Nothing outscores the same message at the same place, so these need no ranking.
    for (int a = 0; a < pairs.size(); a++) {
      int b = messages.surelyAfter(a);
      if (isFree(a, b) && structure.samePlace(a, b)) {
        take(a, b, Stage.MESSAGE);
      }
    }
    int[] aligned =
        Tuning.BY_ALIGNMENT
            ? ByAlignment.propose(structure, stretches, pairs.sourceBurst, taken)
            : ThreadPairs.noPairs(pairs.size());
    for (Stretch stretch : stretches) {
      boolean disorderly = !stretch.isOrderly(structure, aligned);
      for (int a = stretch.fromA(); a < stretch.endA(); a++) {
        if (!pairs.isPaired(a)) {
          proposeAll(a, aligned[a], messages, disorderly);
        }
      }
    }
    LongArrays.radixSort(ranking.elements(), 0, ranking.size());
    for (int i = 0; i < ranking.size(); i++) {
      int at = (int) ranking.getLong(i);
      if (isFree(candidates.getInt(at), candidates.getInt(at + 1))) {
        take(
            candidates.getInt(at),
            candidates.getInt(at + 1),
            candidates.getInt(at + 2) == Stage.MESSAGE.ordinal() ? Stage.MESSAGE : Stage.SEQUENCE);
      }
    }
  }

  private void proposeAll(int a, int aligned, ByMessage messages, boolean disorderly) {
    // Where all else is in order, a burst of another size is the right one doing other work.
    if (isFree(a, aligned)
        && (!disorderly || structure.points(a, aligned) >= Tuning.LEAST_POINTS)) {
      propose(a, aligned, Stage.SEQUENCE, 0);
    }
    int b = messages.surelyAfter(a);
    if (isFree(a, b) && structure.sameCallBefore(a, b)) {
      propose(a, b, Stage.MESSAGE, Tuning.SURE_MESSAGE);
    }
    b = messages.after(a);
    if (Tuning.BY_UNEVEN_CHANNEL && disorderly && isFree(a, b) && isLikely(a, b)) {
      propose(a, b, Stage.MESSAGE, 0);
    }
    b = messages.surelyBefore(a);
    if (Tuning.BY_NEXT_MESSAGE && isFree(a, b) && isLikely(a, b)) {
      propose(a, b, Stage.MESSAGE, 0);
    }
  }

  private void propose(int a, int b, Stage stage, int prior) {
    int points = prior + structure.points(a, b);

    ranking.add((long) -points << Integer.SIZE | candidates.size());
    candidates.add(a);
    candidates.add(b);
    candidates.add(stage.ordinal());
  }

  private boolean isLikely(int a, int b) {
    return structure.samePlace(a, b) && structure.points(a, b) >= Tuning.LEAST_POINTS;
  }

  private boolean isFree(int a, int b) {
    return b > NONE && b < structure.other.size && !taken.get(b) && !pairs.isPaired(a);
  }

  private void take(int a, int b, Stage stage) {
    pairs.pair(a, sourceThread, b, stage);
    taken.set(b);
  }

  private static long[] unknown(BurstColumns bursts) {
    long[] work = new long[bursts.size];
    Arrays.fill(work, BurstTable.MISSING);
    return work;
  }
}
