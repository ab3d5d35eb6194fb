package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.heads.SharedCounters;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Pairs the work that another thread did in the other run. Tasks are issued in the same order in
 * every run, whether a master hands them out or the ranks draw them from a shared counter. So the
 * heads of a site are gathered from all threads in that order, and matched as those of one thread
 * are. Their structure is the pairs that they have so far, and the order itself.
 */
final class MovedWork {
  private static final int NONE = ThreadPairs.NONE;

  private final Run base;
  private final Run other;
  private final SharedCounters shared;
  private final PairStore store;

  /** One thread's heads of a site. */
  private record Share(Gathered base, Gathered other) {}

  /** A pair as the whole site shows it, which may be the one that the head has. */
  private record Move(
      long baseId,
      long otherId,
      Status status,
      float difference,
      double doubtfulNs,
      List<String> noisy) {}

  MovedWork(Run base, Run other, SharedCounters shared, PairStore store) {
    this.base = base;
    this.other = other;
    this.shared = shared;
    this.store = store;
  }

  void follow(List<MovingSites.Moving> sites) {
    int workers = base.workspace().threads();
    Map<Long, List<Share>> shares = new HashMap<>();
    sites.forEach(site -> shares.put(site.key(), new ArrayList<>()));
    Parallel.inOrder(
        base.threads().size(),
        workers,
        thread -> sharesOf(thread, shares.keySet()),
        ofThread ->
            ofThread.forEach((key, share) -> Objects.requireNonNull(shares.get(key)).add(share)));
    List<Move> moves = new ArrayList<>();
    Parallel.inOrder(
        sites.size(),
        workers,
        site -> match(sites.get(site), Objects.requireNonNull(shares.get(sites.get(site).key()))),
        moves::addAll);
    apply(moves);
  }

  private Map<Long, Share> sharesOf(int thread, Set<Long> keys) {
    ThreadId id = base.threads().get(thread);
    int otherThread = Collections.binarySearch(other.threads(), id);
    BurstColumns ours = BurstColumns.of(base, id);
    BurstColumns theirs = BurstColumns.of(other, id);
    Sides sides = shared.sides(ours, theirs);
    ThreadPairs pairs = store.pairs(id);
    Gathered inBase = Gathered.of(sides.base, ours, thread, a -> pairId(pairs, a));
    Gathered inOther = Gathered.of(sides.other, theirs, otherThread, b -> NONE);
    // A head beside an extra call is paired with one of another site, and a sound pair stays so.
    BitSet keptInBase = new BitSet();
    BitSet keptInOther = new BitSet();
    for (int a = 0; a < pairs.size(); a++) {
      if (pairs.verdict[a] <= Status.UNCHECKED.code()
          && pairs.sourceThread[a] == otherThread
          && !sides.sameSite(a, pairs.sourceBurst[a])) {
        keptInBase.set(a);
        keptInOther.set(pairs.sourceBurst[a]);
      }
    }
    Map<Long, Share> shares = new HashMap<>();
    for (Sides.Members site : sides.sites) {
      if (keys.contains(site.key())) {
        shares.put(
            site.key(),
            new Share(
                inBase.select(without(site.base(), keptInBase)),
                inOther.select(without(site.other(), keptInOther))));
      }
    }
    return shares;
  }

  private static int[] without(int[] heads, BitSet kept) {
    return Arrays.stream(heads).filter(head -> !kept.get(head)).toArray();
  }

  private List<Move> match(MovingSites.Moving site, List<Share> shares) {
    Gathered ours = Gathered.inOrder(shares.stream().map(Share::base).toList());
    Gathered theirs = Gathered.inOrder(shares.stream().map(Share::other).toList());
    shares.clear();
    Sides sides = new Sides(ours.heads(), theirs.heads(), shared.list);
    Long2IntOpenHashMap byId =
        new Long2IntOpenHashMap(theirs.ids(), IntStream.range(0, sides.other.size).toArray());
    int[] present =
        Arrays.stream(ours.pairIds()).mapToInt(id -> byId.getOrDefault(id, NONE)).toArray();
    boolean inOrder = site.conserved() && sides.base.size == sides.other.size;
    Matching matching =
        Matching.of(
            sides,
            (likeness, table) -> {
              if (inOrder) {
                proposeOrder(present, likeness, table);
              }
              for (int a = 0; a < present.length; a++) {
                if (present[a] != NONE) {
                  table.add(a, present[a], Stage.SEQUENCE, 0);
                }
              }
            },
            Stage.MOVED);
    List<String> noisy = matching.evidence().noisy();
    List<Move> moves = new ArrayList<>();
    for (int a = 0; a < sides.base.size; a++) {
      int b = matching.picks().pair[a];
      if (b != NONE) {
        moves.add(
            new Move(
                ours.ids()[a],
                theirs.ids()[b],
                matching.verdicts().status(a),
                matching.evidence().difference(a, b),
                matching.doubtfulNs(a),
                noisy));
      }
    }
    return moves;
  }

  /** The order wins a tie only if it fits the site at least as well as the present pairs do. */
  private static void proposeOrder(int[] present, Likeness likeness, Candidates table) {
    long lead = 0;
    for (int a = 0; a < present.length; a++) {
      lead += likeness.fits(a, a) ? 1 : 0;
      lead -= present[a] != NONE && likeness.fits(a, present[a]) ? 1 : 0;
    }
    for (int a = 0; a < present.length; a++) {
      table.add(a, a, Stage.MOVED, lead >= 0 ? Tuning.ISSUED_IN_ORDER : -Tuning.ISSUED_IN_ORDER);
    }
  }

  /** Makes the new pairs, and takes their sources from the heads that had them. */
  private void apply(List<Move> moves) {
    LongSet taken = new LongOpenHashSet();
    Map<ThreadId, List<Move>> byThread = new TreeMap<>();
    for (Move move : moves) {
      taken.add(move.otherId);
      ThreadId source = other.threads().get(Gathered.thread(move.otherId));
      byThread.computeIfAbsent(source, first -> new ArrayList<>());
      ThreadId target = base.threads().get(Gathered.thread(move.baseId));
      byThread.computeIfAbsent(target, first -> new ArrayList<>()).add(move);
    }
    byThread.forEach((id, ofThread) -> rewrite(id, ofThread, taken));
  }

  private void rewrite(ThreadId thread, List<Move> moves, LongSet taken) {
    ThreadPairs pairs = store.pairs(thread);
    BitSet held = new BitSet();
    boolean changed = false;
    double doubtfulNs = 0;
    Set<String> noisy = new TreeSet<>();
    for (Move move : moves) {
      int a = Gathered.burst(move.baseId);
      held.set(a);
      if (move.otherId != pairId(pairs, a)) {
        pairs.pair(a, Gathered.thread(move.otherId), Gathered.burst(move.otherId), Stage.MOVED);
      } else if (move.status != Status.CONFIRMED || pairs.verdict[a] != Status.UNCHECKED.code()) {
        // A pair that stays keeps its status, unless luck seemed to explain it on its own thread.
        continue;
      }
      pairs.verdict[a] = (byte) move.status.code();
      pairs.score[a] = move.difference;
      doubtfulNs += move.doubtfulNs;
      noisy.addAll(move.noisy);
      changed = true;
    }
    for (int a = held.nextClearBit(0); a < pairs.size(); a = held.nextClearBit(a + 1)) {
      if (taken.contains(pairId(pairs, a))) {
        pairs.unpair(a);
        changed = true;
      }
    }
    if (changed) {
      pairs.describe(pairs.findings.plus(noisy, doubtfulNs));
      store.replace(thread, pairs);
    }
  }

  private static long pairId(ThreadPairs pairs, int a) {
    return pairs.isPaired(a) ? Gathered.id(pairs.sourceThread[a], pairs.sourceBurst[a]) : NONE;
  }
}
