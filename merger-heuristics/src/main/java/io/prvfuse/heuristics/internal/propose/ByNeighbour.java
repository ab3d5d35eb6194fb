package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.Stage;
import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.Arrays;
import java.util.List;

/**
 * Proposes that the neighbours of a find follow it. They belong to the same task or step, even
 * where their own counts are all alike. They follow for as long as they agree closely, and for one
 * round of the loop at most.
 */
public final class ByNeighbour {
  private ByNeighbour() {}

  public static void propose(Evidence evidence, Assignment picks, Candidates table) {
    for (Sides.Members site :
        Tuning.BY_NEIGHBOUR ? evidence.sides.sites : List.<Sides.Members>of()) {
      int[] finds =
          Arrays.stream(site.base())
              .filter(a -> picks.isFind(a) && picks.mixedUp(a) <= Tuning.MOST_MIXED_UP)
              .toArray();
      // A few finds may be interruptions that fell on other steps, which moves nothing else.
      boolean shuffled = finds.length > Tuning.OFTEN * site.base().length;
      for (int find : finds) {
        // A task's small steps come after its work more often than before it.
        follow(find, 1, shuffled ? Tuning.AFTER_FIND : -Tuning.AFTER_FIND, evidence, picks, table);
        follow(find, -1, -Tuning.AFTER_FIND, evidence, picks, table);
      }
    }
  }

  private static void follow(
      int find, int step, int prior, Evidence evidence, Assignment picks, Candidates table) {
    Sides sides = evidence.sides;
    int a = find + step;
    int b = picks.pair[find] + step;
    while (Math.min(a, b) >= 0
        && a < sides.base.size
        && b < sides.other.size
        && !picks.isFind(a)
        && sides.sameSite(a, b)
        && evidence.isClose(a, b)
        && (sides.siteOf(a).index() != sides.siteOf(find).index()
            || picks.pair[a] == ThreadPairs.NONE
            || !evidence.isClose(a, picks.pair[a]))) {
      table.add(a, b, Stage.SEQUENCE, prior);
      a += step;
      b += step;
    }
  }
}
