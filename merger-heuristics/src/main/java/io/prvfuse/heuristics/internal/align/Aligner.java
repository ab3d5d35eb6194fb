package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.List;

/**
 * Aligns two threads by the idea of patience diff. Rare calls cut them into stretches, and the same
 * is done again inside each stretch. A stretch that passes the same sites in both runs pairs by
 * position, and one that no call can cut is left to an {@link AlignmentWindow}.
 */
public final class Aligner {
  private final Sides sides;
  private final RareCalls rareCalls;
  private final AlignmentWindow window;
  private final int[] pairs;

  private Aligner(Likeness likeness) {
    sides = likeness.sides;
    pairs = ThreadPairs.noPairs(sides.base.size);
    rareCalls = new RareCalls(sides.base.callAfter, sides.other.callAfter);
    window = new AlignmentWindow(likeness, pairs);
  }

  /** Each base head's pair, or none. */
  public static int[] align(Likeness likeness) {
    Aligner aligner = new Aligner(likeness);
    aligner.align(new Stretch(0, aligner.pairs.length, 0, likeness.sides.other.size), 0);
    return aligner.pairs;
  }

  private void align(Stretch stretch, int depth) {
    if (stretch.hasSameSites(sides)) {
      for (int a = stretch.fromA(); a < stretch.endA(); a++) {
        pairs[a] = a - stretch.fromA() + stretch.fromB();
      }
      return;
    }
    List<Stretch> parts = depth < Tuning.DEEPEST_CUT ? rareCalls.cut(stretch) : List.of();
    if (parts.isEmpty()) {
      window.align(stretch);
    }
    parts.forEach(part -> align(part, depth + 1));
  }
}
