package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Progress;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sums up a merge whose runs are matched. */
public final class Summarizer {
  private final MergeInputs inputs;
  private final MergeSettings settings;
  private final CounterPlan plan;
  private final Function<ThreadId, FusedThread> fuser;

  public Summarizer(
      MergeInputs inputs,
      MergeSettings settings,
      CounterPlan plan,
      Function<ThreadId, FusedThread> fuser) {
    this.inputs = inputs;
    this.settings = settings;
    this.plan = plan;
    this.fuser = fuser;
  }

  public MergeSummary summarize(MatchCounts counts) {
    if (settings.fill()) {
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

  /** Filling changes statuses after the pairs were counted. */
  private void recountStatuses(List<MatchTally> tallies) {
    if (tallies.isEmpty()) {
      return;
    }
    tallies.forEach(tally -> tally.byStatus = new StatusTally());
    Progress progress = inputs.workspace().progress();
    progress.begin("filling", inputs.threads().size(), Progress.Unit.THREADS);
    Parallel.inOrder(
        inputs.threads().size(),
        inputs.workspace().threads(),
        index -> fuser.apply(inputs.threads().get(index)),
        thread -> {
          for (int i = 0; i < tallies.size(); i++) {
            tallies.get(i).byStatus.addThread(thread, inputs.others().get(i).number());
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
      FusedThread thread = fuser.apply(inputs.threads().get(index));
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
