package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.evidence.PairScorer;

/**
 * A range of the base's elements and one of the other run's that belong together; ends excluded.
 */
public record Stretch(int fromA, int endA, int fromB, int endB) {
  public static Stretch whole(PairScorer likeness) {
    return new Stretch(0, likeness.base.size, 0, likeness.other.size);
  }

  /** Whether both ranges hold the same places in the same order. */
  public boolean hasSamePlaces(PairScorer likeness) {
    if (endA - fromA != endB - fromB) {
      return false;
    }
    for (int a = fromA; a < endA; a++) {
      if (!likeness.samePlace(a, a - fromA + fromB)) {
        return false;
      }
    }
    return true;
  }

  public void pairByPosition(int[] pairs) {
    for (int a = fromA; a < endA; a++) {
      pairs[a] = a - fromA + fromB;
    }
  }
}
