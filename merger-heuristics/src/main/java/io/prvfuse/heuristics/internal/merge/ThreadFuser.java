package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.estimate.Estimator;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fuses any thread of a merge. Safe for several threads. */
final class ThreadFuser {
  private final MergeInputs inputs;
  private final CounterPlan plan;
  private final List<MatchedRun> runs;
  private final MergeSettings settings;

  private final @Nullable Estimator estimator;

  /** The {@link #trainingThreads} must have pairs by now, and it holds only while those stay. */
  ThreadFuser(MergeInputs inputs, CounterPlan plan, List<MatchedRun> runs, MergeSettings settings) {
    this.inputs = inputs;
    this.plan = plan;
    this.runs = runs;
    this.settings = settings;

    estimator = settings.usesEstimator() ? new Estimator(inputs, plan, runs, settings) : null;
  }

  /** The threads on whose pairs the values of all others depend. */
  static List<ThreadId> trainingThreads(MergeInputs inputs, MergeSettings settings) {

    return settings.usesEstimator() ? Estimator.sample(inputs) : List.of();
  }

  /** Fuses a thread whose pairs are stored. */
  FusedThread fuse(ThreadId thread) {
    return fuse(base(thread), run -> run.paired(thread));
  }

  /** Fuses a thread that is unpacked. It asks for one run's pairs after another. */
  FusedThread fuse(BurstColumns base, Function<MatchedRun, PairedThread> pairs) {
    FusedThread fused = transferred(base, pairs);
    if (estimator != null) {
      estimator.estimate(fused);
    }
    return fused;
  }

  private BurstColumns base(ThreadId thread) {
    BurstColumns base = BurstColumns.of(inputs.base().run(), thread);
    if (base.size > 0 && Collections.binarySearch(inputs.threads(), thread) < 0) {
      throw new IllegalArgumentException("thread " + thread + " is not on the merged ranks");
    }
    return base;
  }

  private FusedThread transferred(BurstColumns base, Function<MatchedRun, PairedThread> pairs) {
    FusedThread fused = new FusedThread(base, plan, inputs.base().number());
    for (MatchedRun run : runs) {
      run.fuseInto(fused, pairs.apply(run), plan, settings);
    }
    return fused;
  }
}
