package io.prvfuse.heuristics;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fuses any thread of a merge whose runs are matched. Safe for several threads. */
final class ThreadFuser {
  private final Lineup lineup;
  private final CounterPlan plan;
  private final List<MatchedRun> runs;
  private final @Nullable Filler filler;

  /** With {@link Settings#fill}, it learns from all threads first. */
  ThreadFuser(Lineup lineup, CounterPlan plan, List<MatchedRun> runs, Settings settings) {
    this.lineup = lineup;
    this.plan = plan;
    this.runs = runs;
    filler = settings.fill() ? new Filler(lineup, plan, settings.anchor(), this::unfilled) : null;
  }

  FusedThread fuse(ThreadId thread) {
    FusedThread fused = unfilled(thread);
    if (filler != null) {
      filler.fill(fused);
    }
    return fused;
  }

  private FusedThread unfilled(ThreadId thread) {
    BurstColumns base = BurstColumns.of(lineup.base().run(), thread);
    if (base.size > 0 && Collections.binarySearch(lineup.threads(), thread) < 0) {
      throw new IllegalArgumentException("thread " + thread + " is not on the merged ranks");
    }
    FusedThread fused = new FusedThread(base, plan, lineup.base().number());
    for (MatchedRun run : runs) {
      run.fuseInto(fused, base, plan);
    }
    return fused;
  }
}
