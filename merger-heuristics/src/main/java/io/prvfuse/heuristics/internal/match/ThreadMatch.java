package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.align.Aligner;
import io.prvfuse.heuristics.internal.align.CollectiveCuts;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.evidence.PairScorer;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.Channels;
import io.prvfuse.heuristics.internal.propose.TwinCalls;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Pairs one thread with the same thread of another run. Messages and the sequence each propose a
 * pair for a burst; proposals are taken in order of their strength, and no burst is used twice.
 */
final class ThreadMatch {
  private static final int NONE = ThreadPairs.NONE;

  /** How far from its expected position the anchor may look for a burst. */
  private static final int SEARCH_RADIUS = 128;

  /** With no anchor, a stretch is orderly if this share of it aligns with equal messages. */
  private static final double ORDERLY_SHARE = 0.9;

  private static final double MOSTLY_MESSAGES = 0.7;
  private static final double SHUFFLED_SHARE = 0.02;
  private static final double MOST_SCALING = 8;

  final ThreadPairs pairs;
  final Channels channels;

  /** Each burst's pair by the sequence alone. */
  final int[] aligned;

  private final PairScorer likeness;
  private final int sourceThread;
  private final boolean scaled;
  private final TwinCalls twins;
  private final BitSet taken = new BitSet();

  ThreadMatch(
      BurstColumns base,
      BurstColumns other,
      PairScorer likeness,
      long[] baseCallKeys,
      int sourceThread,
      boolean byPosition,
      boolean scaled) {
    this.scaled = scaled;
    this.likeness = likeness;
    this.sourceThread = sourceThread;
    pairs = new ThreadPairs(base.size);
    aligned = ThreadPairs.noPairs(base.size);

    List<Stretch> stretches = CollectiveCuts.cut(base, other, likeness, byPosition);
    channels = new Channels(base.messages(), other.messages(), baseCallKeys, stretches);
    twins = new TwinCalls(base, other, channels);
    takeAll(Stretch.whole(likeness), Stage.MESSAGE, twins::surelyAfter, likeness::samePlace);
    Aligner aligner = new Aligner(likeness, aligned);
    for (Stretch stretch : stretches) {
      boolean shuffled = false;
      if (byPosition && stretch.hasSamePlaces(likeness)) {
        stretch.pairByPosition(aligned);
      } else if (isShuffled(stretch)) {
        shuffled = true;
        alignToNeighbours(stretch);
      } else {
        aligner.align(stretch);
      }
      settle(stretch, !shuffled && isOrderly(stretch));
    }
  }

  /** A test of a base burst and a burst of the other run. */
  private interface PairTest {
    boolean test(int a, int b);
  }

  /** Whether messages have paired most bursts, and out of order. Aligning would add only cost. */
  private boolean isShuffled(Stretch stretch) {
    int paired = 0;
    int stepsBack = 0;
    int last = NONE;
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      if (pairs.isPaired(a)) {
        paired++;
        stepsBack += pairs.sourceBurst[a] < last ? 1 : 0;
        last = pairs.sourceBurst[a];
      }
    }
    return paired >= MOSTLY_MESSAGES * (stretch.endA() - stretch.fromA())
        && stepsBack > SHUFFLED_SHARE * paired;
  }

  /**
   * Proposes for each leftover the burst after its predecessor's pair, or before its successor's.
   */
  private void alignToNeighbours(Stretch stretch) {
    int next = stretch.fromB();
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      aligned[a] = pairs.isPaired(a) ? pairs.sourceBurst[a] : ifFree(a, next);
      next = aligned[a] == NONE ? NONE : aligned[a] + 1;
    }
    int previous = stretch.endB() - 1;
    for (int a = stretch.endA() - 1; a >= stretch.fromA(); a--) {
      aligned[a] = aligned[a] == NONE ? ifFree(a, previous) : aligned[a];
      previous = aligned[a] - 1;
    }
  }

  private int ifFree(int a, int b) {
    return b >= 0 && b < likeness.other.size && !taken.get(b) && likeness.samePlace(a, b)
        ? b
        : NONE;
  }

  private void settle(Stretch stretch, boolean orderly) {
    PairTest confirmed =
        (a, b) -> likeness.verdict(a, b) == Status.CONFIRMED && likeness.score(a, b) > 0;
    takeAll(stretch, Stage.MESSAGE, twins::surelyAfter, confirmed);
    takeAll(stretch, Stage.SEQUENCE, a -> aligned[a], confirmed);
    takeAll(stretch, Stage.MESSAGE, twins::after, confirmed);
    takeAll(stretch, Stage.MESSAGE, twins::surelyBefore, confirmed);

    // Where nothing is out of order, a burst that differs is the right burst doing other work.
    if (likeness.anchor.exists() && !orderly) {
      searchByAnchor(stretch);
    }
    if (scaled && !orderly) {
      pairLikeWork(stretch);
    }
    if (!orderly) {
      takeAll(stretch, Stage.MESSAGE, twins::after, likeness::samePlace);
      takeAll(stretch, Stage.MESSAGE, twins::surelyAfter, this::sameCallBefore);
    }
    takeAll(stretch, Stage.SEQUENCE, a -> aligned[a], (a, b) -> true);
    takeAll(stretch, Stage.MESSAGE, twins::surelyBefore, likeness::samePlace);
    takeAll(stretch, Stage.MESSAGE, twins::surelyAfter, this::sameCallBefore);
  }

  private void takeAll(Stretch stretch, Stage stage, IntUnaryOperator proposal, PairTest accepts) {
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      if (!pairs.isPaired(a)) {
        int b = proposal.applyAsInt(a);
        if (b >= 0 && b < likeness.other.size && !taken.get(b) && accepts.test(a, b)) {
          take(a, b, stage);
        }
      }
    }
  }

  private void take(int a, int b, Stage stage) {
    pairs.pair(a, sourceThread, b, stage);
    taken.set(b);
  }

  private boolean sameCallBefore(int a, int b) {
    return likeness.base.before[a] == likeness.other.before[b];
  }

  private boolean isOrderly(Stretch stretch) {
    int inOrder = 0;
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      inOrder += aligned[a] != NONE && likeness.sameMessages(a, aligned[a]) ? 1 : 0;
    }
    return inOrder
        >= ORDERLY_SHARE
            * Math.min(stretch.endA() - stretch.fromA(), stretch.endB() - stretch.fromB());
  }

  /**
   * Where polling splits the work anew in each run, a burst has no twin. One after the same call
   * with about as much work is then the best to scale from; unscaled, its values would only
   * mislead.
   */
  private void pairLikeWork(Stretch stretch) {
    int expected = stretch.fromB();
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      expected = aligned[a] == NONE ? expected : aligned[a];
      long work = likeness.base.work[a];
      int best = NONE;
      double bestRatio = MOST_SCALING;
      int end =
          pairs.isPaired(a) || work <= 0 ? 0 : Math.min(stretch.endB(), expected + SEARCH_RADIUS);
      for (int b = Math.max(stretch.fromB(), expected - SEARCH_RADIUS); b < end; b++) {
        long found = likeness.other.work[b];
        if (found > 0 && !taken.get(b) && sameCallBefore(a, b)) {
          double ratio = (double) Math.max(work, found) / Math.min(work, found);
          best = ratio < bestRatio ? b : best;
          bestRatio = Math.min(ratio, bestRatio);
        }
      }
      if (best != NONE) {
        take(a, best, Stage.ANCHOR);
        pairs.verdict[a] = (byte) Status.DIFFERS.code();
      }
    }
  }

  /** Gives each leftover the nearest free burst at the same place that did the same work. */
  private void searchByAnchor(Stretch stretch) {
    int expected = stretch.fromB();
    for (int a = stretch.fromA(); a < stretch.endA(); a++) {
      expected = aligned[a] == NONE ? expected : aligned[a];
      for (int step = 0; step <= 2 * SEARCH_RADIUS && !pairs.isPaired(a); step++) {
        int b = expected + (step % 2 == 0 ? -step / 2 : step / 2 + 1);
        if (b >= stretch.fromB()
            && b < stretch.endB()
            && !taken.get(b)
            && likeness.fits(a, b)
            && likeness.verdict(a, b) == Status.CONFIRMED) {
          take(a, b, Stage.ANCHOR);
        }
      }
    }
  }
}
