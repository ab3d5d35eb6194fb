package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.heuristics.internal.align.Aligner;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.align.StructureScore;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.BitSet;
import java.util.List;

/**
 * Proposes for each burst its place in the alignment: collectives first, then the calls between.
 */
final class ByAlignment {
  private static final int NONE = ThreadPairs.NONE;
  private final StructureScore structure;
  private final int[] paired;
  private final BitSet taken;
  private final int[] aligned;

  private ByAlignment(StructureScore structure, int[] paired, BitSet taken) {
    this.structure = structure;
    this.paired = paired;
    this.taken = taken;
    aligned = ThreadPairs.noPairs(paired.length);
  }

  /**
   * Each burst's proposal, given the pairs that messages have made and the sources that they use.
   */
  static int[] propose(
      StructureScore structure, List<Stretch> stretches, int[] paired, BitSet taken) {
    ByAlignment proposer = new ByAlignment(structure, paired, taken);
    Aligner aligner = new Aligner(structure, proposer.aligned);
    for (Stretch stretch : stretches) {
      if (stretch.hasSamePlaces(structure)) {
        stretch.pairByPosition(proposer.aligned);
      } else if (proposer.isShuffled(stretch)) {
        proposer.followNeighbours(stretch);
      } else {
        aligner.align(stretch);
      }
    }
    return proposer.aligned;
  }

  /** Whether messages have paired most bursts, and out of order. Aligning would add only cost. */
  private boolean isShuffled(Stretch stretch) {
    int count = 0;
    int stepsBack = 0;
    int last = NONE;
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      if (paired[a] != NONE) {
        count++;
        stepsBack += paired[a] < last ? 1 : 0;
        last = paired[a];
      }
    }
    return count >= Tuning.MOSTLY_MESSAGES * (stretch.endA() - stretch.fromA())
        && stepsBack > Tuning.STEPS_BACK * count;
  }

  /** Gives each leftover the burst after its predecessor's pair, or before its successor's. */
  private void followNeighbours(Stretch stretch) {
    int next = stretch.fromB();
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      aligned[a] = paired[a] != NONE ? paired[a] : ifFree(a, next);
      next = aligned[a] == NONE ? NONE : aligned[a] + 1;
    }
    int previous = stretch.endB() - 1;
    for (int a = stretch.endA() - 1; a >= stretch.fromA(); a--) {
      aligned[a] = aligned[a] == NONE ? ifFree(a, previous) : aligned[a];
      previous = aligned[a] - 1;
    }
  }

  private int ifFree(int a, int b) {
    return b >= 0 && b < structure.other.size && !taken.get(b) && structure.samePlace(a, b)
        ? b
        : NONE;
  }
}
