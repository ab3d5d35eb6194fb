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

/**
 * The one estimator. The options only choose which values it replaces. Safe for several threads.
 */
public final class Estimator {
  private static final int MOST_SAMPLED_THREADS = 32;

  private final MergeInputs inputs;
  private final CounterPlan plan;
  private final MergeSettings settings;

  /** The base first, and then the other runs in order. */
  private final List<RunModels> models = new ArrayList<>();

  /** Nothing is learnt until a thread needs it. */
  public Estimator(
      MergeInputs inputs, CounterPlan plan, List<MatchedRun> runs, MergeSettings settings) {
    this.inputs = inputs;
    this.plan = plan;
    this.settings = settings;
    List<ThreadId> sample = sample(inputs);
    models.add(RunModels.ofBase(inputs, sample, settings));
    runs.forEach(run -> models.add(RunModels.of(run, inputs, sample, settings)));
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

  /** Gives a thread the estimates and intervals that the settings ask for, and its errors. */
  public void estimate(FusedThread thread) {
    new ThreadEstimator(thread, inputs, plan, models, settings).estimate();
  }
}
