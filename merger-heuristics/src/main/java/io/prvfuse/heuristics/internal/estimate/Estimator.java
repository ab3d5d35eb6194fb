package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.ThreadId;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Gives fused threads their estimates and intervals. Safe for several threads. */
public final class Estimator {
  private static final int MOST_SAMPLED_THREADS = 32;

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
    List<ThreadId> sample = sample(inputs);
    teachers.add(Teachers.ofBase(inputs, sample, settings));
    runs.forEach(run -> teachers.add(Teachers.of(run, inputs, sample, settings)));
  }

  /**
   * The only threads whose bursts and pairs it learns from, in order. The first is among them,
   * since it often has a job of its own. A hash draws the others, as even steps could meet the same
   * thread of each rank or the same edge of a grid.
   */
  public static List<ThreadId> sample(MergeInputs inputs) {
    return IntStream.range(0, inputs.threads().size())
        .boxed()
        .sorted(Comparator.comparingLong(index -> HashCommon.murmurHash3((long) index) >>> 1))
        .limit(MOST_SAMPLED_THREADS)
        .sorted()
        .map(inputs.threads()::get)
        .toList();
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
