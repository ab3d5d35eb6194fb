package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.match.AutoMatcher;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.paper.PaperMatcher;
import io.prvfuse.heuristics.internal.summary.Amounts;
import io.prvfuse.heuristics.internal.summary.MatchCounts;
import io.prvfuse.heuristics.internal.summary.MatchTally;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Matches every run to the base, and counts the pairs while their bursts are unpacked anyway. */
final class MatchingPass {
  /**
   * A tally takes over a kilobyte, so with many runs and threads, neighbouring threads share one.
   */
  private static final int MOST_TALLIES = 20_000;

  final MergeInputs inputs;
  final MergeSettings settings;
  final List<MatchedRun> runs;
  final List<ThreadMatcher> matchers;

  private final Amount[] totals;
  private final int threadsPerGroup;

  /** By run and group of threads. */
  private final MatchTally[][] tallies;

  MatchingPass(MergeInputs inputs, MergeSettings settings) {
    this.inputs = inputs;
    this.settings = settings;
    runs = inputs.others().stream().map(other -> new MatchedRun(inputs, other, settings)).toList();
    matchers = runs.stream().map(run -> matcher(run.other.run())).toList();
    totals = new Amount[inputs.threads().size()];
    threadsPerGroup = 1 + (int) ((long) totals.length * runs.size() / MOST_TALLIES);
    tallies = new MatchTally[runs.size()][groups()];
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
    forEachThread("matching", this::match);
    resolveAcrossThreads();
    Parallel.forEach(groups(), inputs.workspace().threads(), this::countReplaced);
    return counts();
  }

  /** Matches each thread on its own, and leaves the work that moved to {@link #join}. */
  MatchCounts runPart() {
    forEachThread("matching", this::match);
    return counts();
  }

  /** Finishes the matching, once the pairs and notes of all parts are read. */
  MatchCounts join() {
    resolveAcrossThreads();
    forEachThread("joining", this::countStored);
    return counts();
  }

  private void forEachThread(String phase, IntConsumer work) {
    Workspace workspace = inputs.workspace();
    workspace.progress().begin(phase, totals.length, Progress.Unit.THREADS);
    Parallel.forEach(groups(), workspace.threads(), group -> threadsOf(group).forEach(work));
  }

  private void resolveAcrossThreads() {
    for (int run = 0; run < runs.size(); run++) {
      matchers.get(run).resolveAcrossThreads(runs.get(run).matching);
    }
  }

  private MatchCounts counts() {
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
      count(i, index, base, run.paired(pairs, other));
    }
    inputs.workspace().progress().advance(1);
  }

  private void countStored(int index) {
    ThreadId thread = inputs.threads().get(index);
    BurstColumns base = BurstColumns.of(inputs.base().run(), thread);
    totals[index] = Amounts.of(base);
    for (int run = 0; run < runs.size(); run++) {
      count(run, index, base, runs.get(run).paired(thread));
    }
    inputs.workspace().progress().advance(1);
  }

  /** Counts a group again for the runs in which one of its threads got other pairs. */
  private void countReplaced(int group) {
    int[] stale =
        IntStream.range(0, runs.size())
            .filter(
                run ->
                    threadsOf(group)
                        .mapToObj(inputs.threads()::get)
                        .anyMatch(runs.get(run).matching::wasReplaced))
            .toArray();
    for (int index : stale.length == 0 ? new int[0] : threadsOf(group).toArray()) {
      ThreadId thread = inputs.threads().get(index);
      BurstColumns base = BurstColumns.of(inputs.base().run(), thread);
      for (int run : stale) {
        count(run, index, base, runs.get(run).paired(thread));
      }
    }
  }

  /** A group's threads are counted in order, and the first starts its tally anew. */
  private void count(int run, int index, BurstColumns base, PairedThread paired) {
    MatchTally tally =
        MatchTally.of(inputs.base().run(), base, paired, runs.get(run), settings.ranks());
    if (index % threadsPerGroup == 0) {
      tallies[run][index / threadsPerGroup] = tally;
    } else {
      tallies[run][index / threadsPerGroup].addAll(tally);
    }
  }

  private int groups() {
    return (totals.length + threadsPerGroup - 1) / threadsPerGroup;
  }

  private IntStream threadsOf(int group) {
    return IntStream.range(
        group * threadsPerGroup, Math.min(totals.length, (group + 1) * threadsPerGroup));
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
