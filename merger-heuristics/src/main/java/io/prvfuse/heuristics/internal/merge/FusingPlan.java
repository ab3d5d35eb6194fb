package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.visit.Walk;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Settles when a merge's threads can be fused. Usually each is fused as soon as it is matched. For
 * estimates, the threads of the training set are matched first; if their work then turns out to
 * have moved, all is learnt and fused again. The values are those of the last pairs either way.
 */
final class FusingPlan {
  /** With more bursts to estimate, a visit that is in vain costs far more than a second would. */
  private static final double MOST_UNCONFIRMED = 0.1;

  private final MatchingPass pass;
  private final Supplier<ThreadFuser> learn;
  private final List<ThreadId> training;
  private @Nullable ThreadFuser early;
  private volatile @Nullable ThreadFuser last;

  FusingPlan(MatchingPass pass, MergeInputs inputs, CounterPlan counters, MergeSettings settings) {
    this.pass = pass;
    learn = () -> new ThreadFuser(inputs, counters, pass.runs, settings);
    training = ThreadFuser.trainingThreads(inputs, settings);
  }

  /** The fuser of the last pairs; null until {@link #match} has found them. */
  @Nullable ThreadFuser last() {
    return last;
  }

  /** Finishes the matching, and offers the walk the threads that can be fused meanwhile. */
  synchronized ThreadFuser match(Walk walk) {
    ThreadFuser fuser = last;
    if (fuser == null) {
      fuser = early();
      pass.finish(walk, fuser);
      if (fuser == null || training.stream().anyMatch(pass::hasMoved)) {
        IntStream.range(0, pass.inputs.threads().size()).forEach(walk::forget);
        fuser = learn.get();
      }
      last = fuser;
    }
    return fuser;
  }

  /** Fuses one of the merge's threads, and matches as few others for that as it can. */
  FusedThread sample(ThreadId thread, Walk noOutputs) {
    ThreadFuser fuser = last == null ? early() : null;
    if (fuser == null) {
      return match(noOutputs).fuse(thread);
    }
    BurstColumns base = pass.base(thread);
    return fuser.fuse(base, run -> pass.pair(run, base));
  }

  private synchronized @Nullable ThreadFuser early() {
    if (early == null && training.size() < pass.inputs.threads().size()) {
      pass.match(training);
      early = areMostlyConfirmed() ? learn.get() : null;
    }
    return early;
  }

  private boolean areMostlyConfirmed() {
    IntSummaryStatistics unconfirmed =
        pass.runs.stream()
            .flatMap(run -> training.stream().map(run.matching::pairs))
            .flatMapToInt(
                pairs ->
                    IntStream.range(0, pairs.size())
                        .map(burst -> pairs.verdict[burst] == PairRules.CONFIRMED ? 0 : 1))
            .summaryStatistics();
    return unconfirmed.getAverage() <= MOST_UNCONFIRMED;
  }
}
