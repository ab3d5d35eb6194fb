package io.prvfuse.fuzz;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;

/** What both fuzzers do with a run that they could read. */
final class Exercise {
  private static final int SECOND_BASE = 1;
  private static final int PAPER = 2;
  private static final int ESTIMATES = 4;
  static final int KEEP_DUPLICATES = 8;
  static final Workspace ONE_THREAD = Workspace.defaults().withThreads(1);

  private Exercise() {}

  /** The merge that the bits of a number choose. */
  static Fusion fusion(int options) {
    return Fusion.builder()
        .base((options & SECOND_BASE) == 0 ? 1 : 2)
        .strategy((options & PAPER) == 0 ? Strategy.AUTO : Strategy.PAPER)
        .scale((options & ESTIMATES) != 0)
        .fill((options & ESTIMATES) != 0)
        .keepDuplicates((options & KEEP_DUPLICATES) != 0)
        .minMatchPercent(0)
        .build();
  }

  /** Fails on a burst that cannot be. */
  static void visit(Run run) {
    run.samples();
    for (ThreadId thread : run.threads()) {
      run.node(thread);
      BurstTable bursts = run.bursts(thread);
      for (int burst = 0; burst < bursts.size(); burst++) {
        if (bursts.beginNs(burst) > bursts.headEndNs(burst)
            || bursts.headEndNs(burst) > bursts.endNs(burst)
            || bursts.usefulNs(burst, Part.HEAD) < 0) {
          throw new IllegalStateException("a burst runs backwards");
        }
        bursts.site(burst, Side.PREVIOUS);
        bursts.site(burst, Side.NEXT);
        for (int counter = 0; counter < run.counters().size(); counter++) {
          if (bursts.count(counter, burst, Part.HEAD) < BurstTable.MISSING) {
            throw new IllegalStateException("a count is negative");
          }
        }
      }
    }
  }
}
