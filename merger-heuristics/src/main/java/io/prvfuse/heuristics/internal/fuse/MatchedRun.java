package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.CounterPlan.Route;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import io.prvfuse.heuristics.internal.pairs.SourceThreads;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A run that is matched to the base. It holds the pairs, and fuses their values. */
public final class MatchedRun {
  private static final long CACHE_BYTES = BlockStore.plannedHeap() / 8;

  public final NumberedRun other;
  public final PairStore matching;

  private final Run base;
  private final AnchorChoice anchor;
  private final SourceThreads sources;

  public MatchedRun(MergeInputs inputs, NumberedRun other, MergeSettings settings) {
    this.other = other;
    anchor = settings.anchor();
    base = inputs.base().run();
    matching = new PairStore(inputs.threads(), inputs.workspace().temporaryFolder());
    sources = new SourceThreads(other.run(), CACHE_BYTES / inputs.others().size());
  }

  /** A thread's kept pairs, with the run's bursts. */
  public PairedThread paired(ThreadId thread) {
    return paired(matching.pairs(thread), BurstColumns.of(other.run(), thread));
  }

  public PairedThread paired(ThreadPairs pairs, BurstColumns sameThread) {
    return new PairedThread(pairs, other.run(), sameThread, sources);
  }

  public PairRules rules(
      MergeSettings settings, BurstColumns bursts, BurstColumns source, ThreadPairs pairs) {
    return new PairRules(settings, base, other.run(), bursts, source, pairs);
  }

  /** Gives a thread this run's statuses, and the values for which it is the best source so far. */
  public void fuseInto(
      FusedThread target, PairedThread paired, CounterPlan plan, MergeSettings settings) {
    BurstColumns bursts = target.base();
    ThreadPairs pairs = paired.pairs;
    target.addRun(other.number(), paired);
    List<Route> routes =
        plan.routes(other.number()).stream()
            .filter(route -> target.baseHasHoles(route.target()))
            .toList();
    String shared = measureOfWork(pairs);
    paired.forEachSource(
        (source, ofSource) -> {
          PieceMap pieceMap =
              new PieceMap(
                  bursts.pieces,
                  column(base, bursts, shared),
                  source.pieces,
                  column(other.run(), source, shared));
          PairRules rules = rules(settings, bursts, source, pairs);
          new Transfer(target, source, pairs, other.number(), rules, pieceMap, routes)
              .move(ofSource);
        });
    paired.releaseIfLarge();
  }

  /** The base's counter that measures the work of a thread's pairs, or empty for the time. */
  public String measureOfWork(ThreadPairs pairs) {
    String measure = anchor.measureOfWork(base, pairs.anchor);
    return measure.equals(pairs.brokenAnchor) ? pairs.anchor : measure;
  }

  /** For each thread of this run, the bursts that are paired with one of these base threads. */
  public BitSet[] sources(List<ThreadId> threads, boolean onlyConfirmed) {
    BitSet[] paired = new BitSet[other.run().threads().size()];
    Arrays.setAll(paired, thread -> new BitSet());
    for (ThreadId thread : threads) {
      ThreadPairs pairs = matching.pairs(thread);
      for (int burst = 0; burst < pairs.size(); burst++) {
        if (onlyConfirmed ? pairs.verdict[burst] == PairRules.CONFIRMED : pairs.isPaired(burst)) {
          paired[pairs.sourceThread[burst]].set(pairs.sourceBurst[burst]);
        }
      }
    }
    return paired;
  }

  private static long[] column(Run run, BurstColumns bursts, String counter) {
    int index = run.counterIndex(counter);
    return index < 0 ? new long[0] : bursts.pieces.counts[index];
  }
}
