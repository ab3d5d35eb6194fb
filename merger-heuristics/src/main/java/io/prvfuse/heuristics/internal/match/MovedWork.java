package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.ThreadKeys;
import io.prvfuse.heuristics.internal.evidence.Anchor;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.SourceThreads;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Pairs work that another thread did in the other run, and takes back the pairs that it displaces.
 */
final class MovedWork {
  /** A thread follows its handouts blindly only if the anchor confirms this share of their work. */
  private static final double CONFIRMED_SHARE = 0.5;

  private final Run baseRun;
  private final Run otherRun;
  private final PairStore matching;
  private final Map<ThreadId, Anchor> anchors;
  private final SourceThreads sources;

  MovedWork(Run baseRun, Run otherRun, PairStore matching, Map<ThreadId, Anchor> anchors) {
    this.baseRun = baseRun;
    this.otherRun = otherRun;
    this.matching = matching;
    this.anchors = anchors;
    sources = new SourceThreads(otherRun, Runtime.getRuntime().maxMemory() / 8);
  }

  void follow(TaskDispatches handouts, Map<ThreadId, List<Move>> swaps) {
    Map<ThreadId, List<Move>> moves = new ConcurrentHashMap<>(swaps);
    TaskResults results = new TaskResults();
    forEachReceiver(
        handouts.inboxes,
        (base, received) -> {
          List<Move> tasks = credible(base.thread(), propose(base, received, Integer.MAX_VALUE));
          tasks.forEach(task -> results.collect(base, sources.get(task.sourceThread()), task));
          if (!tasks.isEmpty()) {
            moves.put(base.thread(), tasks);
          }
        });
    forEachReceiver(
        results.inboxes,
        (base, received) -> {
          List<Move> uses = propose(base, received, 1);
          if (TaskResults.fitBetter(
              uses, matching.pairs(base.thread()), base, sources, anchorOf(base.thread()))) {
            moves.putIfAbsent(base.thread(), uses);
          }
        });
    apply(moves);
  }

  private void forEachReceiver(
      Inboxes inboxes, BiConsumer<BurstColumns, List<Inboxes.Arrival>> action) {
    List<ThreadId> threads = matching.threads();
    Parallel.forEach(
        threads.size(),
        baseRun.workspace().threads(),
        index -> {
          List<Inboxes.Arrival> received = inboxes.of(threads.get(index));
          if (!received.isEmpty()) {
            action.accept(BurstColumns.of(baseRun, threads.get(index)), received);
          }
        });
  }

  /** Makes the pairs. Of two moves that claim one source, the lower thread's wins. */
  private void apply(Map<ThreadId, List<Move>> moves) {
    LongOpenHashSet claimed = new LongOpenHashSet();
    Map<ThreadId, List<Move>> granted = new HashMap<>();
    Set<ThreadId> touched = new TreeSet<>();
    for (Map.Entry<ThreadId, List<Move>> entry : new TreeMap<>(moves).entrySet()) {
      List<Move> free =
          entry.getValue().stream().filter(move -> claimed.add(move.source())).toList();
      granted.put(entry.getKey(), free);
      if (!free.isEmpty()) {
        touched.add(entry.getKey());
      }
      free.forEach(move -> touched.add(otherRun.threads().get(move.sourceThread())));
    }
    for (ThreadId thread : touched) {
      ThreadPairs pairs = matching.pairs(thread);
      if (pairs.size() > 0) {
        rewrite(pairs, anchorOf(thread), claimed, granted.getOrDefault(thread, List.of()));
        matching.replace(thread, pairs);
      }
    }
  }

  private static void rewrite(
      ThreadPairs pairs, Anchor anchor, LongOpenHashSet claimed, List<Move> moves) {
    for (int burst = 0; burst < pairs.size(); burst++) {
      if (pairs.isPaired(burst)
          && claimed.contains(Move.source(pairs.sourceThread[burst], pairs.sourceBurst[burst]))) {
        pairs.unpair(burst);
      }
    }
    for (Move move : moves) {
      pairs.unpair(move.burst());
      pairs.pair(move.burst(), move.sourceThread(), move.sourceBurst(), Stage.MOVED);
      anchor.judge(pairs, move.burst(), move.baseWork(), move.otherWork());
    }
  }

  /** The bursts after each message, up to a number, for as long as both threads do the same. */
  private List<Move> propose(BurstColumns base, List<Inboxes.Arrival> received, int mostBursts) {
    Anchor anchor = anchorOf(base.thread());
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < received.size(); i++) {
      Inboxes.Arrival arrival = received.get(i);
      int source =
          Collections.binarySearch(otherRun.threads(), ThreadKeys.thread(arrival.otherThreadKey()));
      if (source < 0) {
        continue;
      }
      BurstColumns other = sources.get(source);
      int first = burstFrom(base, arrival.baseNs());
      int end = i + 1 < received.size() ? burstFrom(base, received.get(i + 1).baseNs()) : base.size;
      int b = burstFrom(other, arrival.otherNs());
      for (int a = first;
          a < end
              && a - first < mostBursts
              && base.region[a] == base.region[first]
              && continues(base, a, other, b);
          a++) {
        moves.add(new Move(a, source, b, anchor.ofBase(base, a), anchor.ofOther(other, b)));
        b++;
      }
    }
    return moves;
  }

  private List<Move> credible(ThreadId thread, List<Move> moves) {
    Anchor anchor = anchorOf(thread);
    Predicate<Move> differs =
        move -> anchor.verdict(move.baseWork(), move.otherWork()) == Status.DIFFERS;
    double all = moves.stream().mapToDouble(move -> Math.max(0, move.baseWork())).sum();
    double differing = moves.stream().filter(differs).mapToDouble(Move::baseWork).sum();
    return differing <= (1 - CONFIRMED_SHARE) * all ? moves : List.of();
  }

  private Anchor anchorOf(ThreadId thread) {
    return anchors.getOrDefault(thread, Anchor.NONE);
  }

  private static boolean continues(BurstColumns base, int a, BurstColumns other, int b) {
    return a < base.size
        && b < other.size
        && !base.isAcrossGap(a)
        && !other.isAcrossGap(b)
        && base.site(a, Side.PREVIOUS).call().equals(other.site(b, Side.PREVIOUS).call())
        && base.site(a, Side.NEXT).call().equals(other.site(b, Side.NEXT).call());
  }

  /** The first burst that begins at or after a time. */
  private static int burstFrom(BurstColumns bursts, long timeNs) {
    int low = 0;
    int high = bursts.size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (bursts.beginNs(middle) < timeNs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
