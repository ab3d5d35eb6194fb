package io.prvfuse.heuristics;

/**
 * A range of the base's elements and one of the other run's that belong together; ends excluded.
 */
record Stretch(int fromA, int endA, int fromB, int endB) {
  static Stretch whole(Likeness likeness) {
    return new Stretch(0, likeness.base.size, 0, likeness.other.size);
  }

  /** Whether both ranges hold the same places in the same order. */
  boolean hasSamePlaces(Likeness likeness) {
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

  void pairByPosition(int[] pairs) {
    for (int a = fromA; a < endA; a++) {
      pairs[a] = a - fromA + fromB;
    }
  }
}
