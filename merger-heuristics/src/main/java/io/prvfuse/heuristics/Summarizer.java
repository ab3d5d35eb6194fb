package io.prvfuse.heuristics;

import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Part;
import io.prvfuse.api.Progress;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.internal.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Sums up a merge whose runs are matched. */
final class Summarizer {
  private final Lineup lineup;
  private final Settings settings;
  private final CounterPlan plan;
  private final ThreadFuser fuser;

  Summarizer(Lineup lineup, Settings settings, CounterPlan plan, ThreadFuser fuser) {
    this.lineup = lineup;
    this.settings = settings;
    this.plan = plan;
    this.fuser = fuser;
  }

  MergeSummary summarize(MatchingPass.Counts counts) {
    if (settings.fill()) {
      recountStatuses(counts.tallies());
    }
    List<RunSummary> runs = new ArrayList<>();
    for (Tally tally : counts.tallies()) {
      int run = lineup.others().get(runs.size()).number();
      runs.add(new TalliedRun(run, plan.added(run), tally.divergences.mostCostlyFirst(), tally));
    }
    List<String> unfused = unfusedCounters();
    return new MergeSummary(
        lineup.base().number(),
        counts.total(),
        runs,
        unfused,
        Warnings.of(lineup, settings, counts.tallies(), unfused));
  }

  /** Filling changes statuses after the pairs were counted. */
  private void recountStatuses(List<Tally> tallies) {
    if (tallies.isEmpty()) {
      return;
    }
    tallies.forEach(tally -> tally.byStatus = new Amounts(Tally.STATUS_SLOTS));
    Progress progress = lineup.workspace().progress();
    progress.begin("filling", lineup.threads().size(), Progress.Unit.THREADS);
    Parallel.inOrder(
        lineup.threads().size(),
        lineup.workspace().threads(),
        index -> fuser.fuse(lineup.threads().get(index)),
        thread -> {
          for (int i = 0; i < tallies.size(); i++) {
            byte[] codes = thread.headCodes(lineup.others().get(i).number());
            for (int burst = 0; burst < thread.size; burst++) {
              tallies.get(i).byStatus.addBurst(codes[burst], thread.usefulNs(burst, Part.HEAD));
            }
          }
          progress.advance(1);
        });
  }

  /** The first thread nearly always shows that all counters arrive, and then no more are fused. */
  private List<String> unfusedCounters() {
    List<Integer> unseen = new ArrayList<>();
    for (int counter = lineup.base().run().counters().size();
        counter < plan.counters().size();
        counter++) {
      if (!plan.isCopy(counter)) {
        unseen.add(counter);
      }
    }
    for (int index = 0; index < lineup.threads().size() && !unseen.isEmpty(); index++) {
      FusedThread thread = fuser.fuse(lineup.threads().get(index));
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
