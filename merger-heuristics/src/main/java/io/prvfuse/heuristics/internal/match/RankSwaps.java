package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Side;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.evidence.Anchor;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.Hashes;
import io.prvfuse.heuristics.internal.propose.SiteKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Work that one rank does for all, and another rank in the other run, with no message to follow. At
 * one point between the same collectives, one rank then has far more work than its pair and another
 * far less; the anchor must confirm that it is the same. Safe for several threads.
 */
final class RankSwaps {
  /** Interrupts and load balancing change a burst by less than this. */
  private static final int FACTOR = 8;

  /** Bounds the memory. A thread with more such bursts is no case of a task that wanders. */
  private static final int MOST_IN_A_THREAD = 256;

  private final Map<Long, List<Lopsided>> byPoint = new HashMap<>();

  /** A pair on one thread of which one side did far more. */
  private record Lopsided(ThreadId thread, Anchor anchor, Move pair) {
    boolean isLargerInBase() {
      return pair.baseWork() > pair.otherWork();
    }

    /** This thread's burst with the other thread's source. */
    Move takingSourceOf(Lopsided other) {
      return new Move(
          pair.burst(),
          other.pair.sourceThread(),
          other.pair.sourceBurst(),
          pair.baseWork(),
          other.pair.otherWork());
    }

    boolean isConfirmedBy(Lopsided other) {
      return !thread.equals(other.thread)
          && anchor.name().equals(other.anchor.name())
          && anchor.verdict(pair.baseWork(), other.pair.otherWork()) == Status.CONFIRMED;
    }
  }

  void collect(BurstColumns base, BurstColumns other, ThreadPairs pairs, Anchor anchor) {
    Map<Long, Lopsided> found = new HashMap<>();
    int regionStart = 0;
    for (int burst = 0; burst < base.size && found.size() < MOST_IN_A_THREAD; burst++) {
      regionStart = base.region[burst] == base.region[regionStart] ? regionStart : burst;
      if (pairs.verdict[burst] == Status.DIFFERS.code()) {
        int source = pairs.sourceBurst[burst];
        Move pair =
            new Move(
                burst,
                pairs.sourceThread[burst],
                source,
                anchor.ofBase(base, burst),
                anchor.ofOther(other, source));
        long larger = Math.max(pair.baseWork(), pair.otherWork());
        if (anchor.tolerance().isDistinctive(larger)
            && larger / FACTOR > Math.min(pair.baseWork(), pair.otherWork())) {
          long place =
              Hashes.of(
                  SiteKeys.STACK.of(base.site(burst, Side.PREVIOUS)),
                  SiteKeys.STACK.of(base.site(burst, Side.NEXT)));
          found.put(
              Hashes.of(place, Hashes.of(base.region[burst], burst - regionStart)),
              new Lopsided(base.thread(), anchor, pair));
        }
      }
    }
    synchronized (this) {
      found.forEach(
          (point, pair) -> byPoint.computeIfAbsent(point, unseen -> new ArrayList<>()).add(pair));
    }
  }

  /** The swaps where exactly one rank gained what one other lost. */
  synchronized Map<ThreadId, List<Move>> moves() {
    Map<ThreadId, List<Move>> moves = new HashMap<>();
    for (List<Lopsided> point : byPoint.values()) {
      if (point.size() == 2 && point.get(0).isLargerInBase() != point.get(1).isLargerInBase()) {
        Lopsided gainer = point.get(point.get(0).isLargerInBase() ? 0 : 1);
        Lopsided loser = point.get(point.get(0).isLargerInBase() ? 1 : 0);
        if (gainer.isConfirmedBy(loser)) {
          moves
              .computeIfAbsent(gainer.thread, thread -> new ArrayList<>())
              .add(gainer.takingSourceOf(loser));
          moves
              .computeIfAbsent(loser.thread, thread -> new ArrayList<>())
              .add(loser.takingSourceOf(gainer));
        }
      }
    }
    return moves;
  }
}
