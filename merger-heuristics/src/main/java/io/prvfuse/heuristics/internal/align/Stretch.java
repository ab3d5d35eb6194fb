package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * A range of the base's elements and one of the other run's that belong together; ends excluded.
 */
public record Stretch(int fromA, int endA, int fromB, int endB) {
  public static Stretch whole(StructureScore structure) {
    return new Stretch(0, structure.base.size, 0, structure.other.size);
  }

  /** Whether both ranges hold the same places in the same order. */
  public boolean hasSamePlaces(StructureScore structure) {
    if (endA - fromA != endB - fromB) {
      return false;
    }
    for (int a = fromA; a < endA; a++) {
      if (!structure.samePlace(a, a - fromA + fromB)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether nearly all of the shorter range is aligned with elements that have the same messages.
   */
  public boolean isOrderly(StructureScore structure, int[] aligned) {
    int inOrder = 0;
    for (int a = fromA; a < endA; a++) {
      inOrder += aligned[a] >= 0 && structure.sameMessages(a, aligned[a]) ? 1 : 0;
    }
    return inOrder >= Tuning.ORDERLY_SHARE * Math.min(endA - fromA, endB - fromB);
  }

  public void pairByPosition(int[] pairs) {
    for (int a = fromA; a < endA; a++) {
      pairs[a] = a - fromA + fromB;
    }
  }
}
