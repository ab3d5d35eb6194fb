package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.visit.Walk;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.match.AutoMatcher;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.paper.PaperMatcher;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches every run to the base: each thread on its own, and then the work that moved. */
final class MatchingPass {
  final MergeInputs inputs;
  final MergeSettings settings;
  final List<MatchedRun> runs;
  final List<ThreadMatcher> matchers;

  /** Whether work that moved is followed here, and not by the join of a split merge. */
  private final boolean isWhole;

  private boolean finished;

  MatchingPass(MergeInputs inputs, MergeSettings settings, boolean isWhole) {
    this.inputs = inputs;
    this.settings = settings;
    this.isWhole = isWhole;
    runs = inputs.others().stream().map(other -> new MatchedRun(inputs, other, settings)).toList();
    matchers = runs.stream().map(run -> matcher(run.other.run())).toList();
  }

  private ThreadMatcher matcher(Run other) {
    Run base = inputs.base().run();
    if (settings.strategy() == Strategy.AUTO) {
      return new AutoMatcher(base, other, settings.anchor());
    }
    return AutoMatcher.judging(new PaperMatcher(other, settings), base, other, settings.anchor());
  }

  /**
   * Gives all threads their last pairs, unless they have them.
   *
   * @param fuser fuses each thread for the walk while it is unpacked; null if it is too early
   */
  void finish(Walk walk, @Nullable ThreadFuser fuser) {
    if (finished) {
      return;
    }
    forEachUnmatched(
        inputs.threads(),
        base -> {
          if (fuser != null && walk.hasRoom()) {
            int index = Collections.binarySearch(inputs.threads(), base.thread());
            walk.offer(index, fuser.fuse(base, run -> pair(run, base)));
          } else {
            runs.forEach(run -> pair(run, base));
          }
        });
    for (int run = 0; isWhole && run < runs.size(); run++) {
      matchers.get(run).resolveAcrossThreads(runs.get(run).matching);
    }
    IntStream.range(0, inputs.threads().size())
        .filter(thread -> hasMoved(inputs.threads().get(thread)))
        .forEach(walk::forget);
    finished = true;
  }

  /** Gives some threads their first pairs, unless they have them. */
  void match(List<ThreadId> threads) {
    forEachUnmatched(threads, base -> runs.forEach(run -> pair(run, base)));
  }

  private void forEachUnmatched(List<ThreadId> threads, Consumer<BurstColumns> job) {
    List<ThreadId> unmatched = threads.stream().filter(this::lacksPairs).toList();
    Progress progress = inputs.workspace().progress();
    if (!unmatched.isEmpty()) {
      progress.begin("matching", unmatched.size(), Progress.Unit.THREADS);
    }
    Parallel.forEach(
        unmatched.size(),
        inputs.workspace().threads(),
        index -> {
          job.accept(base(unmatched.get(index)));
          progress.advance(1);
        });
  }

  BurstColumns base(ThreadId thread) {
    return BurstColumns.of(inputs.base().run(), thread);
  }

  /** A thread's pairs in a run. It is matched the first time, which only one worker may ask for. */
  PairedThread pair(MatchedRun run, BurstColumns base) {
    if (run.matching.contains(base.thread())) {
      return run.paired(base.thread());
    }
    BurstColumns other = BurstColumns.of(run.other.run(), base.thread());
    ThreadPairs pairs = matchers.get(runs.indexOf(run)).match(base, other);
    run.matching.put(base.thread(), pairs);
    return run.paired(pairs, other);
  }

  /** Whether a thread got other pairs than it had on its own. */
  boolean hasMoved(ThreadId thread) {
    return runs.stream().anyMatch(run -> run.matching.wasReplaced(thread));
  }

  void close() {
    runs.forEach(run -> run.matching.close());
  }

  private boolean lacksPairs(ThreadId thread) {
    return runs.stream().anyMatch(run -> !run.matching.contains(thread));
  }
}
