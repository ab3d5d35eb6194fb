package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import java.util.ArrayList;
import java.util.List;

/** Gives fused threads their estimates and intervals. Safe for several threads. */
public final class Estimator {
  private final MergeInputs inputs;
  private final CounterPlan plan;
  private final MergeSettings settings;

  /** The base first, and then the other runs in order. */
  private final List<Teachers> teachers = new ArrayList<>();

  /** Nothing is learnt until a thread needs it. */
  public Estimator(
      MergeInputs inputs, CounterPlan plan, List<MatchedRun> runs, MergeSettings settings) {
    this.inputs = inputs;
    this.plan = plan;
    this.settings = settings;
    teachers.add(Teachers.ofBase(inputs, settings));
    runs.forEach(run -> teachers.add(Teachers.of(run, inputs, settings)));
  }

  /** Gives an estimate to each head that has no pair, and has an anchor to scale by. */
  public void scaleUnpairedHeads(FusedThread thread) {
    on(thread).scaleUnpairedHeads();
  }

  /** Gives a thread the estimates and intervals that the settings ask for, and its errors. */
  public void estimate(FusedThread thread) {
    on(thread).estimate();
  }

  private ThreadEstimator on(FusedThread thread) {
    return new ThreadEstimator(thread, inputs, plan, teachers, settings);
  }
}
