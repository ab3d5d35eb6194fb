package io.prvfuse.heuristics;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.Parallel;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Matches every run to the base, and counts the pairs while their bursts are unpacked anyway. */
final class MatchingPass {
  private final Lineup lineup;
  private final Settings settings;
  private final List<MatchedRun> runs;
  private final List<ThreadMatcher> matchers;
  private final Amount[] totals;
  private final Tally[][] tallies;

  /**
   * What the pass counted.
   *
   * @param total the base's bursts on the selected threads
   * @param tallies one for each run
   */
  record Counts(Amount total, List<Tally> tallies) {}

  MatchingPass(Lineup lineup, Settings settings, List<MatchedRun> runs) {
    this.lineup = lineup;
    this.settings = settings;
    this.runs = runs;
    matchers = runs.stream().map(run -> matcher(run.other.run())).toList();
    totals = new Amount[lineup.threads().size()];
    tallies = new Tally[runs.size()][totals.length];
  }

  private ThreadMatcher matcher(Run other) {
    Run base = lineup.base().run();
    if (settings.strategy() == Strategy.AUTO) {
      return new AutoMatcher(base, other, settings.anchor(), settings.scale());
    }
    PaperMatcher paper = new PaperMatcher(other, settings);
    Anchors anchors = new Anchors(base, other, settings.anchor());
    return (a, b) -> {
      ThreadPairs pairs = paper.match(a, b);
      return anchors.check(a, b, anchor -> pairs).pairs();
    };
  }

  /** Fills the runs' matchings. */
  Counts run() {
    Workspace workspace = lineup.workspace();
    workspace.progress().begin("matching", totals.length, Progress.Unit.THREADS);
    Parallel.forEach(totals.length, workspace.threads(), this::match);
    for (int run = 0; run < runs.size(); run++) {
      matchers.get(run).resolveAcrossThreads(runs.get(run).matching);
    }
    Parallel.forEach(totals.length, workspace.threads(), this::countReplaced);
    return new Counts(
        Arrays.stream(totals).reduce(Amount.ZERO, Amount::plus),
        IntStream.range(0, runs.size()).mapToObj(this::sum).toList());
  }

  private void match(int index) {
    ThreadId thread = lineup.threads().get(index);
    BurstColumns base = BurstColumns.of(lineup.base().run(), thread);
    totals[index] = Amounts.of(base);
    for (int i = 0; i < runs.size(); i++) {
      MatchedRun run = runs.get(i);
      BurstColumns other = BurstColumns.of(run.other.run(), thread);
      ThreadPairs pairs = matchers.get(i).match(base, other);
      run.matching.put(thread, pairs);
      tallies[i][index] = Tally.of(base, run.paired(pairs, other), run, settings.ranks());
    }
    lineup.workspace().progress().advance(1);
  }

  private void countReplaced(int index) {
    ThreadId thread = lineup.threads().get(index);
    if (runs.stream().noneMatch(run -> run.matching.wasReplaced(thread))) {
      return;
    }
    BurstColumns base = BurstColumns.of(lineup.base().run(), thread);
    for (int i = 0; i < runs.size(); i++) {
      MatchedRun run = runs.get(i);
      if (run.matching.wasReplaced(thread)) {
        tallies[i][index] = Tally.of(base, run.paired(thread), run, settings.ranks());
      }
    }
  }

  private Tally sum(int run) {
    Tally sum = new Tally();
    Arrays.stream(tallies[run]).forEach(sum::addAll);
    Run other = runs.get(run).other.run();
    for (ThreadId thread : other.threads()) {
      if (settings.ranks().contains(thread)
          && Collections.binarySearch(lineup.threads(), thread) < 0) {
        sum.runTotal = sum.runTotal.plus(Amounts.of(BurstColumns.of(other, thread)));
      }
    }
    return sum;
  }
}
