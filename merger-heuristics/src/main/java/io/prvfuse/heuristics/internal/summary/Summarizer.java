package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Progress;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.estimate.ErrorSums;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sums up a merge whose runs are matched. */
public final class Summarizer {
  private final MergeInputs inputs;
  private final MergeSettings settings;
  private final CounterPlan plan;
  private final Function<ThreadId, Judged> fuser;
  private final ErrorSums errors;

  /** A fused thread, and the errors that its values are expected to have. */
  public record Judged(FusedThread thread, ErrorSums errors) {}

  public Summarizer(
      MergeInputs inputs,
      MergeSettings settings,
      CounterPlan plan,
      Function<ThreadId, Judged> fuser) {
    this.inputs = inputs;
    this.settings = settings;
    this.plan = plan;
    this.fuser = fuser;
    errors = new ErrorSums(plan.counters().size());
  }

  public MergeSummary summarize(MatchCounts counts) {
    if (settings.scales() || settings.completesBase() || settings.intervals()) {
      recountStatuses(counts.tallies());
    }
    List<RunSummary> runs = new ArrayList<>();
    for (MatchTally tally : counts.tallies()) {
      int run = inputs.others().get(runs.size()).number();
      runs.add(new TalliedRun(run, plan.added(run), tally.divergences.mostCostlyFirst(), tally));
    }
    List<String> unfused = unfusedCounters();
    return new MergeSummary(
        inputs.base().number(),
        counts.total(),
        runs,
        unfused,
        Warnings.of(inputs, settings, counts.tallies(), unfused));
  }

  /** After {@link #summarize}, the errors of the counters to which the merge gave values. */
  public List<ExpectedError> expectedErrors() {
    return IntStream.range(0, plan.counters().size())
        .filter(errors::wasGiven)
        .mapToObj(counter -> errors.of(counter, plan.counters().get(counter).name()))
        .toList();
  }

  /** After {@link #summarize}, the counters that get intervals. */
  public List<String> countersWithIntervals() {
    int ofBase = inputs.base().run().counters().size();
    return IntStream.range(0, settings.intervals() ? plan.counters().size() : 0)
        .filter(counter -> errors.wasGiven(counter) || (counter >= ofBase && !plan.isCopy(counter)))
        .mapToObj(counter -> plan.counters().get(counter).name())
        .toList();
  }

  /** Estimates change statuses after the pairs were counted. */
  private void recountStatuses(List<MatchTally> tallies) {
    tallies.forEach(tally -> tally.byStatus = new StatusTally());
    Progress progress = inputs.workspace().progress();
    progress.begin("estimating", inputs.threads().size(), Progress.Unit.THREADS);
    Parallel.inOrder(
        inputs.threads().size(),
        inputs.workspace().threads(),
        index -> fuser.apply(inputs.threads().get(index)),
        judged -> {
          errors.addAll(judged.errors);
          for (int i = 0; i < tallies.size(); i++) {
            tallies.get(i).byStatus.addThread(judged.thread, inputs.others().get(i).number());
          }
          progress.advance(1);
        });
  }

  /**
   * The counters that reached no burst. Threads are fused only until each counter has been seen,
   * which nearly always happens on the first one.
   */
  private List<String> unfusedCounters() {
    List<Integer> unseen = new ArrayList<>();
    for (int counter = inputs.base().run().counters().size();
        counter < plan.counters().size();
        counter++) {
      if (!plan.isCopy(counter)) {
        unseen.add(counter);
      }
    }
    for (int index = 0; index < inputs.threads().size() && !unseen.isEmpty(); index++) {
      FusedThread thread = fuser.apply(inputs.threads().get(index)).thread;
      unseen.removeIf(
          counter -> Arrays.stream(thread.pieces.counts[counter]).anyMatch(value -> value >= 0));
    }
    return Stream.concat(
            unseen.stream().map(counter -> plan.counters().get(counter).name()),
            plan.leftOut().stream())
        .distinct()
        .toList();
  }
}
