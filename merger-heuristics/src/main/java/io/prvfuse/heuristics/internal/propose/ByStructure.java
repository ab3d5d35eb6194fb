package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.Stage;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.align.Aligner;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Proposes the pairs of one thread that its calls and messages name. */
public final class ByStructure {
  private static final int NONE = ThreadPairs.NONE;

  private ByStructure() {}

  public static void propose(
      BurstColumns base, BurstColumns other, Likeness likeness, Candidates table) {
    Sides sides = likeness.sides;
    if (base.size == 0 || other.size == 0) {
      return;
    }
    if (sides.sameSites() && !base.fromStates && sameMessages(base.messages(), other.messages())) {
      for (int head = 0; head < base.size; head++) {
        table.add(head, head, Stage.DIRECT, 0);
      }
      return;
    }
    int[] aligned = Aligner.align(likeness);
    List<Stretch> regions = regions(sides, aligned);
    ByMessage byMessage = new ByMessage(base, other, regions, likeness);
    for (Stretch region : regions) {
      // Where all else is in order, a head of another size is the right one doing other work.
      boolean orderly = isOrderly(region, aligned, likeness);
      for (int a = region.fromA(); a < region.endA(); a++) {
        byMessage.propose(a, orderly, table);
        if (aligned[a] != NONE && (orderly || likeness.bits(a, aligned[a]) >= Tuning.LEAST_BITS)) {
          table.add(a, aligned[a], Stage.SEQUENCE, 0);
        }
      }
    }
  }

  private static boolean sameMessages(MessageColumns ours, MessageColumns theirs) {
    return Arrays.equals(ours.postCall, theirs.postCall)
        && Arrays.equals(ours.doneCall, theirs.doneCall)
        && Arrays.equals(ours.peer, theirs.peer)
        && Arrays.equals(ours.tag, theirs.tag)
        && Arrays.equals(ours.bytes, theirs.bytes);
  }

  /** The stretches between the collectives that are aligned. They cover both threads. */
  private static List<Stretch> regions(Sides sides, int[] aligned) {
    List<Stretch> regions = new ArrayList<>();
    int fromA = 0;
    int fromB = 0;
    for (int a = 1; a < aligned.length; a++) {
      int b = aligned[a];
      if (b > 0 && sides.base.region[a] != sides.base.region[a - 1] && sides.sameSite(a, b)) {
        regions.add(new Stretch(fromA, a, fromB, b));
        fromA = a;
        fromB = b;
      }
    }
    regions.add(new Stretch(fromA, sides.base.size, fromB, sides.other.size));
    return regions;
  }

  private static boolean isOrderly(Stretch region, int[] aligned, Likeness likeness) {
    int inOrder = 0;
    for (int a = region.fromA(); a < region.endA(); a++) {
      inOrder += aligned[a] != NONE && likeness.sameMessages(a, aligned[a]) ? 1 : 0;
    }
    return inOrder >= Tuning.ORDERLY_SHARE * region.shorter();
  }
}
