package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Stage;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.pairs.PairStore;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.search.Candidates;
import io.prvfuse.heuristics.internal.search.SiteBursts;
import io.prvfuse.heuristics.internal.search.SitePairs;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Pairs the work that another thread did in the other run. Tasks are issued in the same order in
 * every run, whether a master hands them out or the ranks draw them from a shared counter. So the
 * bursts of a site are gathered from all threads, put in the order in which they were issued, and
 * then reviewed as those of one thread are.
 */
final class MovedWork {
  private final RunPair runs;
  private final PairStore store;
  private final List<MovingSites.Moving> sites;

  /** One thread's share of a site, and when each of its bursts was issued. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Share(SiteBursts bursts, long[] baseIssuedNs, long[] otherIssuedNs) {}

  MovedWork(RunPair runs, PairStore store, List<MovingSites.Moving> sites) {
    this.runs = runs;
    this.store = store;
    this.sites = sites;
  }

  void follow() {
    int workers = runs.base.workspace().threads();
    List<List<Share>> shares = sites.stream().<List<Share>>map(site -> new ArrayList<>()).toList();
    Parallel.inOrder(
        runs.base.threads().size(),
        workers,
        index -> sharesOf(runs.base.threads().get(index)),
        ofThread -> ofThread.forEach((site, share) -> shares.get(site).add(share)));
    List<SitePairs.Change> changes = new ArrayList<>();
    Parallel.inOrder(
        sites.size(), workers, site -> review(sites.get(site), shares.get(site)), changes::addAll);
    apply(changes);
  }

  /** A thread's shares, by the index of their site. */
  private Map<Integer, Share> sharesOf(ThreadId id) {
    ThreadSites thread =
        runs.sites(BurstColumns.of(runs.base, id), BurstColumns.of(runs.other, id));
    ThreadPairs pairs = store.pairs(id);
    int[] owners = thread.owners(pairs);
    long[] baseIssuedNs = issuedNs(thread.places.base);
    long[] otherIssuedNs = issuedNs(thread.places.other);
    Map<Integer, Share> shares = new HashMap<>();
    for (int site = 0; site < sites.size(); site++) {
      ThreadSites.Members members = thread.byKey.get(sites.get(site).key());
      if (members != null) {
        shares.put(
            site,
            new Share(
                thread.bursts(members, pairs, owners),
                Candidates.select(baseIssuedNs, members.base().toIntArray()),
                Candidates.select(otherIssuedNs, members.other().toIntArray())));
      }
    }
    return shares;
  }

  /**
   * A burst that follows a receive was issued when that message was sent; any other at its start.
   */
  private static long[] issuedNs(BurstColumns bursts) {
    long[] issuedNs = new long[bursts.size];
    Arrays.setAll(issuedNs, bursts::beginNs);
    MessageColumns messages = bursts.messages();
    for (int message = 0; message < messages.size; message++) {
      if (!messages.sent[message] && messages.doneCall[message] < bursts.size) {
        issuedNs[messages.doneCall[message]] = messages.sentNs[message];
      }
    }
    return issuedNs;
  }

  private static List<SitePairs.Change> review(MovingSites.Moving site, List<Share> shares) {
    SiteBursts bursts =
        SiteBursts.join(shares.stream().map(Share::bursts).toList())
            .reordered(
                order(Candidates.join(shares, Share::baseIssuedNs)),
                order(Candidates.join(shares, Share::otherIssuedNs)));
    shares.clear();
    SitePairs pairs = new SitePairs(site.evidence(), bursts);
    if (site.conserved()) {
      pairs.followOrder();
    }
    pairs.searchInOrder();

    return pairs.changes().toList();
  }

  private static int[] order(long[] times) {
    int[] order = IntStream.range(0, times.length).toArray();
    LongArrays.radixSortIndirect(order, times, true);
    return order;
  }

  /** Makes the new pairs, and takes their sources from the bursts of other sites that had them. */
  private void apply(List<SitePairs.Change> changes) {
    LongOpenHashSet claimed = new LongOpenHashSet();
    Map<ThreadId, List<SitePairs.Change>> byThread = new TreeMap<>();
    for (SitePairs.Change change : changes) {
      byThread
          .computeIfAbsent(
              runs.base.threads().get(SiteBursts.thread(change.baseId())),
              first -> new ArrayList<>())
          .add(change);
      if (change.otherId() >= 0) {
        claimed.add(change.otherId());
        byThread.computeIfAbsent(
            runs.other.threads().get(SiteBursts.thread(change.otherId())),
            first -> new ArrayList<>());
      }
    }
    byThread.forEach(
        (thread, ofThread) ->
            store.replace(thread, rewrite(store.pairs(thread), ofThread, claimed)));
  }

  private static ThreadPairs rewrite(
      ThreadPairs pairs, List<SitePairs.Change> changes, LongSet claimed) {
    BitSet changed = new BitSet();
    double doubtfulNs = 0;
    for (SitePairs.Change change : changes) {
      int a = SiteBursts.burst(change.baseId());
      if (change.otherId() < 0) {
        pairs.unpair(a);
      } else if (change.otherId() != SiteBursts.id(pairs.sourceThread[a], pairs.sourceBurst[a])) {
        pairs.pair(
            a,
            SiteBursts.thread(change.otherId()),
            SiteBursts.burst(change.otherId()),
            Stage.MOVED);
      }
      pairs.verdict[a] = (byte) change.verdict().code();
      pairs.score[a] = change.difference();
      doubtfulNs += change.doubtfulNs();
      changed.set(a);
    }
    for (int a = 0; a < pairs.size(); a++) {
      if (!changed.get(a)
          && claimed.contains(SiteBursts.id(pairs.sourceThread[a], pairs.sourceBurst[a]))) {
        pairs.unpair(a);
      }
    }
    pairs.describe(pairs.findings.plusDoubt(doubtfulNs));
    return pairs;
  }
}
