package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.heads.Sides;

/** A range of the base's heads and one of the other run's that belong together; ends excluded. */
public record Stretch(int fromA, int endA, int fromB, int endB) {
  public int shorter() {
    return Math.min(endA - fromA, endB - fromB);
  }

  /** Whether both ranges pass the same sites in the same order. */
  boolean hasSameSites(Sides sides) {
    if (endA - fromA != endB - fromB) {
      return false;
    }
    for (int a = fromA; a < endA; a++) {
      if (!sides.sameSite(a, a - fromA + fromB)) {
        return false;
      }
    }
    return true;
  }
}
