package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.heads.SharedCounters;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.ThreadFindings;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.ByStructure;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Our own matcher. It runs a {@link Matching} on each thread, and then on each site whose work
 * moved between the threads.
 */
public final class AutoMatcher implements ThreadMatcher {
  private final Run base;
  private final Run other;
  private final SharedCounters shared;
  private final MovingSites moving = new MovingSites();

  public AutoMatcher(Run base, Run other, AnchorChoice choice) {
    this.base = base;
    this.other = other;
    shared = new SharedCounters(base, other, choice);
  }

  /** Has the anchor judge the pairs of another matcher, which stay as they are. */
  public static ThreadMatcher judging(
      ThreadMatcher matcher, Run base, Run other, AnchorChoice choice) {
    AutoMatcher judge = new AutoMatcher(base, other, choice);
    return (ours, theirs) -> {
      ThreadPairs made = matcher.match(ours, theirs);
      ThreadPairs judged =
          judge.pairs(Matching.judging(judge.shared.sides(ours, theirs), made), ours);
      for (int a = 0; a < made.size(); a++) {
        judged.score[a] =
            judged.isPaired(a) && !Float.isNaN(made.score[a]) ? made.score[a] : judged.score[a];
      }
      return judged;
    };
  }

  @Override
  public ThreadPairs match(BurstColumns ours, BurstColumns theirs) {
    Matching matching =
        Matching.of(
            shared.sides(ours, theirs),
            (likeness, table) -> ByStructure.propose(ours, theirs, likeness, table),
            Stage.ANCHOR);
    moving.note(matching, Collections.binarySearch(base.threads(), ours.thread()));
    return pairs(matching, ours);
  }

  private ThreadPairs pairs(Matching matching, BurstColumns ours) {
    Evidence evidence = matching.evidence();
    int thread = Collections.binarySearch(other.threads(), ours.thread());
    ThreadPairs pairs = new ThreadPairs(ours.size);
    Map<String, Long> objectedNs = new TreeMap<>();
    double doubtfulNs = 0;
    for (int a = 0; a < ours.size; a++) {
      int b = matching.picks().pair[a];
      if (b == ThreadPairs.NONE) {
        continue;
      }
      Status status = matching.verdicts().status(a);
      pairs.pair(a, thread, b, matching.picks().stage(a));
      pairs.verdict[a] = (byte) status.code();
      pairs.score[a] = evidence.difference(a, b);
      doubtfulNs += matching.doubtfulNs(a);
      String objector = status == Status.DIFFERS ? evidence.objectorBesideAnchor(a, b) : "";
      if (!objector.isEmpty()) {
        objectedNs.merge(objector, evidence.sides.base.timeNs[a], Long::sum);
      }
    }
    List<String> broken = matching.sound().broken();
    pairs.describe(
        new ThreadFindings(evidence.checking(), evidence.noisy(), broken, objectedNs, doubtfulNs));
    return pairs;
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
    // With a range of ranks, the work may have gone to a thread outside it.
    List<ThreadId> outside =
        base.threads().stream()
            .filter(thread -> Collections.binarySearch(store.threads(), thread) < 0)
            .toList();
    if (!Tuning.ACROSS_THREADS || !moving.hasLeftovers()) {
      return;
    }
    Parallel.forEach(
        outside.size(),
        base.workspace().threads(),
        index -> {
          ThreadId thread = outside.get(index);
          store.put(thread, match(BurstColumns.of(base, thread), BurstColumns.of(other, thread)));
        });
    moving.batches().forEach(batch -> new MovedWork(base, other, shared, store).follow(batch));
  }
}
