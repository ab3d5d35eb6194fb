package io.prvfuse.heuristics.internal.align;

import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.evidence.PairScorer;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** Cuts two threads into stretches at the collectives that are surely the same in both. */
public final class CollectiveCuts {
  /**
   * Near a gap the collectives may be paired wrongly, so the bursts' own alignment decides there.
   */
  private static final int SURE_NEIGHBOURS = 2;

  /** Two regions are alike if their numbers of bursts, or their times, are within this factor. */
  private static final double ALIKE = 1.6;

  /** Where the collectives differ, their pairs are guesses, and need better support. */
  private static final double NEARLY_EQUAL = 1.1;

  private static final int REGULAR_BURSTS = 16;

  private final PairScorer bursts;
  private final BurstColumns base;
  private final BurstColumns other;
  private final boolean byPosition;
  private final int[] endsA;
  private final int[] endsB;
  private final PairScorer regions;
  private final int[] pairs;

  private CollectiveCuts(
      BurstColumns base, BurstColumns other, PairScorer bursts, boolean byPosition) {
    this.bursts = bursts;
    this.base = base;
    this.other = other;
    this.byPosition = byPosition;
    endsA = regionEnds(base);
    endsB = regionEnds(other);
    regions =
        new PairScorer(bursts.base.regions(endsA), bursts.other.regions(endsB), bursts.anchor);
    pairs = ThreadPairs.noPairs(endsA.length);
  }

  /**
   * The stretches, which cover both threads.
   *
   * @param byPosition whether equal sequences of collectives may pair whatever their work
   */
  public static List<Stretch> cut(
      BurstColumns base, BurstColumns other, PairScorer bursts, boolean byPosition) {
    return new CollectiveCuts(base, other, bursts, byPosition).stretches();
  }

  private List<Stretch> stretches() {
    Stretch all = Stretch.whole(regions);
    boolean same = byPosition && all.hasSamePlaces(regions);
    if (same) {
      all.pairByPosition(pairs);
    } else {
      new Aligner(regions, pairs).align(all);
    }
    List<Stretch> stretches = new ArrayList<>();
    int fromA = 0;
    int fromB = 0;
    for (int region = 0; region < pairs.length; region++) {
      if (isSure(region, same)) {
        stretches.add(new Stretch(fromA, endsA[region], fromB, endsB[pairs[region]]));
        fromA = endsA[region];
        fromB = endsB[pairs[region]];
      }
    }
    stretches.add(new Stretch(fromA, base.size, fromB, other.size));
    return stretches;
  }

  private boolean isSure(int region, boolean same) {
    for (int step = -SURE_NEIGHBOURS; step <= SURE_NEIGHBOURS; step++) {
      int near = region + step;
      boolean inside = near >= 0 && near < pairs.length;
      if (inside
          ? pairs[near] == ThreadPairs.NONE
              || pairs[near] != pairs[region] + step
              || !areAlike(near, pairs[near], same)
          : !same) {
        return false;
      }
    }
    return true;
  }

  private boolean areAlike(int a, int b, boolean sameCollectives) {
    Status verdict = regions.verdict(a, b);
    if (verdict == Status.CONFIRMED || (verdict == Status.DIFFERS && !byPosition)) {
      return verdict == Status.CONFIRMED;
    }
    int fromA = a == 0 ? 0 : endsA[a - 1];
    int fromB = b == 0 ? 0 : endsB[b - 1];
    int lengthA = endsA[a] - fromA;
    int lengthB = endsB[b] - fromB;
    if (lengthA == lengthB) {
      return true;
    }
    // Collectives on a timer fall at other points of a loop, which goes on after them.
    if (!bursts.samePlace(fromA, fromB)
        || !bursts.samePlace(endsA[a] - 1, endsB[b] - 1)
        || beginsAlike(fromA, fromB, Math.min(lengthA, lengthB))) {
      return false;
    }
    if (!sameCollectives) {
      return PairScorer.isWithin(lengthA, lengthB, NEARLY_EQUAL);
    }
    return PairScorer.isWithin(lengthA, lengthB, ALIKE)
        || PairScorer.isWithin(
            shareOfTime(base, fromA, endsA[a]), shareOfTime(other, fromB, endsB[b]), ALIKE);
  }

  private boolean beginsAlike(int fromA, int fromB, int length) {
    int misses = 0;
    for (int i = 0; i < Math.min(length, REGULAR_BURSTS); i++) {
      misses +=
          bursts.samePlace(fromA + i, fromB + i) && bursts.sameMessages(fromA + i, fromB + i)
              ? 0
              : 1;
    }
    return length >= REGULAR_BURSTS && misses <= 1;
  }

  private static double shareOfTime(BurstColumns bursts, int from, int end) {
    return (bursts.beginNs(end) - bursts.beginNs(from))
        / (bursts.endNs(bursts.size - 1) - bursts.beginNs(0) + 1.0);
  }

  /** The index of each burst that follows a collective. */
  private static int[] regionEnds(BurstColumns bursts) {
    IntArrayList ends = new IntArrayList();
    for (int burst = 1; burst < bursts.size; burst++) {
      if (bursts.region[burst] != bursts.region[burst - 1]) {
        ends.add(burst);
      }
    }
    return ends.toIntArray();
  }
}
