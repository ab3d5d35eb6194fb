package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.estimate.ErrorSums;
import io.prvfuse.heuristics.internal.estimate.Estimator;
import io.prvfuse.heuristics.internal.estimate.HoleFiller;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.summary.Summarizer;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fuses any thread of a merge whose runs are matched. Safe for several threads. */
final class ThreadFuser {
  private final MergeInputs inputs;
  private final CounterPlan plan;
  private final List<MatchedRun> runs;
  private final MergeSettings settings;
  private final @Nullable HoleFiller filler;
  private final @Nullable Estimator estimator;

  /** With {@link MergeSettings#fill}, it learns from all threads first. */
  ThreadFuser(MergeInputs inputs, CounterPlan plan, List<MatchedRun> runs, MergeSettings settings) {
    this.inputs = inputs;
    this.plan = plan;
    this.runs = runs;
    this.settings = settings;
    filler =
        settings.fills()
            ? new HoleFiller(inputs, plan, settings.anchor(), this::transferred)
            : null;
    estimator =
        settings.scales() || settings.learns() ? new Estimator(inputs, plan, runs, settings) : null;
  }

  FusedThread fuse(ThreadId thread) {
    FusedThread fused = scaledAndFilled(thread);
    if (estimator != null && settings.learns()) {
      estimator.estimate(fused);
    }
    return fused;
  }

  /** A thread whose heads are complete, with the errors that their values are expected to have. */
  Summarizer.Judged judgeHeads(ThreadId thread) {
    FusedThread fused = scaledAndFilled(thread);
    return new Summarizer.Judged(
        fused,
        estimator != null && settings.learns()
            ? estimator.sumUpHeads(fused)
            : new ErrorSums(plan.counters().size()));
  }

  private FusedThread scaledAndFilled(ThreadId thread) {
    FusedThread fused = transferred(thread);
    if (estimator != null && settings.scales()) {
      estimator.scaleUnpairedHeads(fused);
    }
    if (filler != null) {
      filler.fill(fused);
    }
    return fused;
  }

  private FusedThread transferred(ThreadId thread) {
    BurstColumns base = BurstColumns.of(inputs.base().run(), thread);
    if (base.size > 0 && Collections.binarySearch(inputs.threads(), thread) < 0) {
      throw new IllegalArgumentException("thread " + thread + " is not on the merged ranks");
    }
    FusedThread fused = new FusedThread(base, plan, inputs.base().number());
    for (MatchedRun run : runs) {
      run.fuseInto(fused, base, plan);
    }
    return fused;
  }
}
