package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.ByStructure;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/**
 * Our own method. The structure proposes each thread's pairs, and the counters' noise is learnt
 * from them. The counters then judge these pairs, and search a site's bursts where the pairs do not
 * hold: first on the thread, and then over all threads for the sites whose work moved between them.
 */
public final class AutoMatcher implements ThreadMatcher {
  private final RunPair runs;
  private final MovingSites moving = new MovingSites();

  public AutoMatcher(Run base, Run other, AnchorChoice choice) {
    runs = new RunPair(base, other, choice);
  }

  /** Has the anchor judge the pairs of another matcher, which stay as they are. */
  public static ThreadMatcher judging(
      ThreadMatcher matcher, Run base, Run other, AnchorChoice choice) {
    RunPair runs = new RunPair(base, other, choice);
    return (ours, theirs) -> {
      ThreadPairs pairs = matcher.match(ours, theirs);
      ThreadSites sites = runs.sites(ours, theirs);
      new ThreadJudge(sites, pairs, Evidence.learn(sites.counts, pairs.sourceBurst).ofAnchorAlone())
          .audit();
      return pairs;
    };
  }

  @Override
  public ThreadPairs match(BurstColumns base, BurstColumns other) {
    ThreadSites sites = runs.sites(base, other);
    ThreadPairs pairs = ByStructure.pair(sites.places, sites.counts, sites.otherThread);
    Evidence evidence = Evidence.learn(sites.counts, pairs.sourceBurst);
    new ThreadJudge(sites, pairs, evidence).review();
    moving.note(sites, pairs, evidence);
    return pairs;
  }

  private Evidence learnAgain(int baseThread) {
    ThreadId thread = runs.base.threads().get(baseThread);
    ThreadSites sites =
        runs.sites(BurstColumns.of(runs.base, thread), BurstColumns.of(runs.other, thread));
    return Evidence.learn(
        sites.counts, ByStructure.pair(sites.places, sites.counts, sites.otherThread).sourceBurst);
  }

  @Override
  public void writeNotes(DataOutput out) throws IOException {
    moving.write(out);
  }

  @Override
  public void readNotes(DataInput in) throws IOException {
    moving.read(in);
  }

  @Override
  public void resolveAcrossThreads(PairStore store) {
    if (!Tuning.ACROSS_THREADS) {
      return;
    }
    // With a range of ranks, the work may have gone to a thread outside it.
    List<ThreadId> outside =
        runs.base.threads().stream()
            .filter(thread -> Collections.binarySearch(store.threads(), thread) < 0)
            .toList();
    if (!outside.isEmpty() && !moving.hasLeftovers()) {
      return;
    }
    Parallel.forEach(
        outside.size(),
        runs.base.workspace().threads(),
        index -> {
          ThreadId thread = outside.get(index);
          store.put(
              thread,
              match(BurstColumns.of(runs.base, thread), BurstColumns.of(runs.other, thread)));
        });

    moving.restoreEvidence(this::learnAgain, runs.base.workspace().threads());
    moving.batches().forEach(batch -> new MovedWork(runs, store, batch).follow());
  }
}
