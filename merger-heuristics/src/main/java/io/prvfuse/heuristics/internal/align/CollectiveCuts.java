package io.prvfuse.heuristics.internal.align;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** Cuts two threads into stretches at the collectives that are surely the same in both. */
public final class CollectiveCuts {
  private final StructureScore bursts;
  private final BurstColumns base;
  private final BurstColumns other;

  private final int[] endsA;
  private final int[] endsB;
  private final StructureScore regions;
  private final int[] pairs;

  private CollectiveCuts(BurstColumns base, BurstColumns other, StructureScore bursts) {
    this.bursts = bursts;
    this.base = base;
    this.other = other;

    endsA = regionEnds(base);
    endsB = regionEnds(other);
    regions = new StructureScore(bursts.base.regions(endsA), bursts.other.regions(endsB));
    pairs = ThreadPairs.noPairs(endsA.length);
  }

  /** The stretches, which cover both threads. */
  public static List<Stretch> cut(BurstColumns base, BurstColumns other, StructureScore bursts) {
    return new CollectiveCuts(base, other, bursts).stretches();
  }

  private List<Stretch> stretches() {
    Stretch all = Stretch.whole(regions);
    boolean same = all.hasSamePlaces(regions);
    if (same) {
      all.pairByPosition(pairs);
    } else {
      new Aligner(regions, pairs).align(all);
    }
    List<Stretch> stretches = new ArrayList<>();
    int fromA = 0;
    int fromB = 0;
    for (int region = 0; region < pairs.length; region++) {
      if (Tuning.CUT_AT_COLLECTIVES && isSure(region, same)) {
        stretches.add(new Stretch(fromA, endsA[region], fromB, endsB[pairs[region]]));
        fromA = endsA[region];
        fromB = endsB[pairs[region]];
      }
    }
    stretches.add(new Stretch(fromA, base.size, fromB, other.size));
    return stretches;
  }

  /** Whether a collective and those around it are paired one after the other, and soundly. */
  private boolean isSure(int region, boolean sameCollectives) {
    for (int step = -Tuning.SURE_NEIGHBOURS; step <= Tuning.SURE_NEIGHBOURS; step++) {
      int near = region + step;
      boolean sound =
          (near < 0 || near >= pairs.length)
              ? sameCollectives
              : (pairs[near] != ThreadPairs.NONE
                  && pairs[near] == pairs[region] + step
                  && areAlike(near, pairs[near], sameCollectives));
      if (!sound) {
        return false;
      }
    }
    return true;
  }

  /**
   * Collectives on a timer fall at other points of a loop, which shows in the number of bursts
   * before them, or in the places where those begin and end.
   */
  private boolean areAlike(int a, int b, boolean sameCollectives) {
    int fromA = a == 0 ? 0 : endsA[a - 1];
    int fromB = b == 0 ? 0 : endsB[b - 1];
    return endsA[a] - fromA == endsB[b] - fromB
        || (sameCollectives
            && bursts.samePlace(fromA, fromB)
            && bursts.samePlace(endsA[a] - 1, endsB[b] - 1));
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
