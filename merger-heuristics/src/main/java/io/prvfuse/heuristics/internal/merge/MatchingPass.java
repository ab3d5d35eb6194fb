package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.match.AutoMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.paper.PaperMatcher;
import io.prvfuse.heuristics.internal.summary.Amounts;
import io.prvfuse.heuristics.internal.summary.MatchCounts;
import io.prvfuse.heuristics.internal.summary.MatchTally;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Matches every run to the base, and counts the pairs while their bursts are unpacked anyway. */
final class MatchingPass {
  private final MergeInputs inputs;
  private final MergeSettings settings;
  private final List<MatchedRun> runs;
  private final List<ThreadMatcher> matchers;
  private final Amount[] totals;
  private final MatchTally[][] tallies;

  MatchingPass(MergeInputs inputs, MergeSettings settings, List<MatchedRun> runs) {
    this.inputs = inputs;
    this.settings = settings;
    this.runs = runs;
    matchers = runs.stream().map(run -> matcher(run.other.run())).toList();
    totals = new Amount[inputs.threads().size()];
    tallies = new MatchTally[runs.size()][totals.length];
  }

  private ThreadMatcher matcher(Run other) {
    Run base = inputs.base().run();
    if (settings.strategy() == Strategy.AUTO) {
      return new AutoMatcher(base, other, settings.anchor());
    }
    return AutoMatcher.judging(new PaperMatcher(other, settings), base, other, settings.anchor());
  }

  /** Fills the runs' matchings. */
  MatchCounts run() {
    Workspace workspace = inputs.workspace();
    workspace.progress().begin("matching", totals.length, Progress.Unit.THREADS);
    Parallel.forEach(totals.length, workspace.threads(), this::match);
    for (int run = 0; run < runs.size(); run++) {
      matchers.get(run).resolveAcrossThreads(runs.get(run).matching);
    }
    Parallel.forEach(totals.length, workspace.threads(), this::countReplaced);
    return new MatchCounts(
        Arrays.stream(totals).reduce(Amount.ZERO, Amount::plus),
        IntStream.range(0, runs.size()).mapToObj(this::sum).toList());
  }

  private void match(int index) {
    ThreadId thread = inputs.threads().get(index);
    BurstColumns base = BurstColumns.of(inputs.base().run(), thread);
    totals[index] = Amounts.of(base);
    for (int i = 0; i < runs.size(); i++) {
      MatchedRun run = runs.get(i);
      BurstColumns other = BurstColumns.of(run.other.run(), thread);
      ThreadPairs pairs = matchers.get(i).match(base, other);
      run.matching.put(thread, pairs);
      tallies[i][index] =
          MatchTally.of(inputs.base().run(), base, run.paired(pairs, other), run, settings.ranks());
    }
    inputs.workspace().progress().advance(1);
  }

  private void countReplaced(int index) {
    ThreadId thread = inputs.threads().get(index);
    if (runs.stream().noneMatch(run -> run.matching.wasReplaced(thread))) {
      return;
    }
    BurstColumns base = BurstColumns.of(inputs.base().run(), thread);
    for (int i = 0; i < runs.size(); i++) {
      MatchedRun run = runs.get(i);
      if (run.matching.wasReplaced(thread)) {
        tallies[i][index] =
            MatchTally.of(inputs.base().run(), base, run.paired(thread), run, settings.ranks());
      }
    }
  }

  private MatchTally sum(int run) {
    MatchTally sum = new MatchTally();
    Arrays.stream(tallies[run]).forEach(sum::addAll);
    Run other = runs.get(run).other.run();
    for (ThreadId thread : other.threads()) {
      if (settings.ranks().contains(thread)
          && Collections.binarySearch(inputs.threads(), thread) < 0) {
        sum.runTotal = sum.runTotal.plus(Amounts.of(BurstColumns.of(other, thread)));
      }
    }
    return sum;
  }
}
