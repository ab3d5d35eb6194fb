package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.MessageColumns;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.evidence.Anchor;
import io.prvfuse.heuristics.internal.evidence.Anchors;
import io.prvfuse.heuristics.internal.evidence.BurstSequence;
import io.prvfuse.heuristics.internal.evidence.PairScorer;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.SiteKeys;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Our own method: messages, then the sequence, checked by an anchor; last, work that moved. */
public final class AutoMatcher implements ThreadMatcher {
  /** Equal calls may hide a shift, as in traces cut at other times. It must confirm this much. */
  private static final double TRUSTED_SHARE = 0.5;

  /** A second alignment, which trusts no position, must confirm this much more to be believed. */
  private static final double WORTHWHILE_GAIN = 0.1;

  private static final int SLIDE_LENGTH = 3;
  private static final double LEAST_OVERLAP = 0.25;

  private final Run baseRun;
  private final Run otherRun;
  private final Anchors anchors;
  private final boolean scaled;
  private final RankSwaps swaps = new RankSwaps();
  private final TaskDispatches handouts = new TaskDispatches();
  private final Map<ThreadId, Anchor> anchorOfThread = new ConcurrentHashMap<>();

  /** With {@code scaled}, pairs that differ will be scaled, so that more of them are of use. */
  public AutoMatcher(Run base, Run other, AnchorChoice choice, boolean scaled) {
    this.scaled = scaled;
    baseRun = base;
    otherRun = other;
    anchors = new Anchors(base, other, choice);
  }

  @Override
  public ThreadPairs match(BurstColumns base, BurstColumns other) {
    Attempt attempt =
        new Attempt(base, other, Collections.binarySearch(otherRun.threads(), base.thread()));
    Anchors.Checked checked = anchors.check(base, other, attempt::pair);
    anchorOfThread.put(base.thread(), checked.anchor());
    if (attempt.irregular != null) {
      handouts.collect(base, other, attempt.irregular);
    }
    swaps.collect(base, other, checked.pairs(), checked.anchor());
    return checked.pairs();
  }

  @Override
  public void resolveAcrossThreads(PairStore matching) {
    // With a range of ranks, the thread that hands the work out may lie outside it.
    List<ThreadId> senders =
        handouts.doubtfulSenders().stream()
            .filter(sender -> !anchorOfThread.containsKey(sender))
            .toList();
    Parallel.forEach(
        senders.size(),
        baseRun.workspace().threads(),
        index -> {
          ThreadId sender = senders.get(index);
          match(BurstColumns.of(baseRun, sender), BurstColumns.of(otherRun, sender));
        });
    new MovedWork(baseRun, otherRun, matching, anchorOfThread).follow(handouts, swaps.moves());
  }

  /** The pairing of one thread, which may be tried with several anchors. */
  private final class Attempt {
    private final BurstColumns base;
    private final BurstColumns other;
    private final int sourceThread;
    private final long[] baseKeys;
    private final long[] otherKeys;
    private @Nullable ThreadMatch irregular;

    Attempt(BurstColumns base, BurstColumns other, int sourceThread) {
      this.base = base;
      this.other = other;
      this.sourceThread = sourceThread;
      SiteKeys keys = SiteKeys.choose(base, other);
      baseKeys = keys.ofCalls(base);
      otherKeys = keys.ofCalls(other);
    }

    ThreadPairs pair(Anchor anchor) {
      irregular = null;
      ThreadPairs pairs = new ThreadPairs(base.size);
      boolean identical =
          !base.fromStates
              && Arrays.equals(baseKeys, otherKeys)
              && sameMessages(base.messages(), other.messages());
      if (identical) {
        for (int burst = 0; burst < base.size; burst++) {
          pairs.pair(burst, sourceThread, burst, Stage.DIRECT);
        }
      }
      if (base.size == 0
          || other.size == 0
          || (identical && slidShare(pairs, anchor) < WORTHWHILE_GAIN)) {
        return pairs;
      }
      PairScorer likeness =
          new PairScorer(
              BurstSequence.ofBursts(base, baseKeys, burst -> anchor.ofBase(base, burst)),
              BurstSequence.ofBursts(other, otherKeys, burst -> anchor.ofOther(other, burst)),
              anchor);
      if (!identical) {
        irregular = new ThreadMatch(base, other, likeness, baseKeys, sourceThread, true, scaled);
        pairs = irregular.pairs;
      }
      double agreeing = agreeingShare(pairs, anchor);
      if (agreeing < (identical ? TRUSTED_SHARE : 1 - WORTHWHILE_GAIN)
          && slidShare(pairs, anchor) >= WORTHWHILE_GAIN) {
        ThreadMatch shifted =
            new ThreadMatch(base, other, likeness, baseKeys, sourceThread, false, scaled);
        if (agreeingShare(shifted.pairs, anchor)
                >= Math.max(TRUSTED_SHARE, agreeing + WORTHWHILE_GAIN)
            && pairsEnough(shifted.pairs, likeness)) {
          irregular = shifted;
          pairs = shifted.pairs;
        }
      }
      return pairs;
    }

    /**
     * Of the distinctive bursts, the share that differ several in a row, as after a wrong shift.
     */
    private double slidShare(ThreadPairs pairs, Anchor anchor) {
      int distinctive = 0;
      int slid = 0;
      int inRow = 0;
      for (int burst = 0; burst < base.size && anchor.exists(); burst++) {
        long work = anchor.ofBase(base, burst);
        if (pairs.isPaired(burst) && anchor.tolerance().isDistinctive(work)) {
          distinctive++;
          inRow =
              anchor.verdict(work, anchor.ofOther(other, pairs.sourceBurst[burst]))
                      == Status.DIFFERS
                  ? inRow + 1
                  : 0;
          slid += inRow >= SLIDE_LENGTH ? 1 : 0;
        }
      }
      return slid == 0 ? 0 : (double) slid / distinctive;
    }

    /** Of the work that has a pair, the share in which the anchor finds no fault. */
    private double agreeingShare(ThreadPairs pairs, Anchor anchor) {
      double all = 0;
      double agreeing = 0;
      for (int burst = 0; burst < base.size && anchor.exists(); burst++) {
        if (pairs.isPaired(burst)) {
          long work = anchor.ofBase(base, burst);
          all += Math.max(0, work);
          agreeing +=
              anchor.verdict(work, anchor.ofOther(other, pairs.sourceBurst[burst]))
                      == Status.DIFFERS
                  ? 0
                  : Math.max(0, work);
        }
      }
      return all == 0 ? 1 : agreeing / all;
    }

    /** Any shift makes a few bursts agree, if it may leave the rest out. */
    private static boolean pairsEnough(ThreadPairs pairs, PairScorer likeness) {
      long[] work = likeness.base.work;
      double paired =
          IntStream.range(0, work.length)
              .filter(pairs::isPaired)
              .mapToDouble(burst -> work[burst])
              .sum();
      return paired
          >= LEAST_OVERLAP
              * Math.min(
                  Arrays.stream(work).asDoubleStream().sum(),
                  Arrays.stream(likeness.other.work).asDoubleStream().sum());
    }

    private static boolean sameMessages(MessageColumns a, MessageColumns b) {
      return Arrays.equals(a.postCall, b.postCall)
          && Arrays.equals(a.doneCall, b.doneCall)
          && Arrays.equals(a.peer, b.peer)
          && Arrays.equals(a.tag, b.tag)
          && Arrays.equals(a.bytes, b.bytes);
    }
  }
}
