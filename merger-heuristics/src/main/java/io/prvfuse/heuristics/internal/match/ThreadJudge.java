package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Part;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.HeadCounts;
import io.prvfuse.heuristics.internal.pairs.ThreadFindings;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.ThreadPlaces;
import io.prvfuse.heuristics.internal.search.SiteBursts;
import io.prvfuse.heuristics.internal.search.SitePairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Judges the pairs that the structure made on one thread, and lets a search mend those of the sites
 * where they do not hold.
 */
final class ThreadJudge {
  private static final int NONE = ThreadPairs.NONE;

  private final Evidence evidence;
  private final ThreadSites sites;
  private final HeadCounts counts;
  private final ThreadPairs pairs;
  private final int[] byStructure;
  private final int[] owners;
  private final BitSet unsettled = new BitSet();
  private final BitSet found = new BitSet();
  private double doubtfulNs;

  /** Gives each pair its verdict by the evidence. */
  ThreadJudge(ThreadSites sites, ThreadPairs pairs, Evidence evidence) {
    this.sites = sites;
    this.pairs = pairs;
    this.evidence = evidence;
    counts = sites.counts;
    for (int a = 0; a < pairs.size(); a++) {
      int b = pairs.sourceBurst[a];
      if (b != NONE && (counts.baseBursts.isAcrossGap(a) || counts.otherBursts.isAcrossGap(b))) {
        pairs.unpair(a);
      } else if (b != NONE) {
        pairs.verdict[a] = (byte) evidence.verdict(counts.base, a, counts.other, b).code();
        if (Float.isNaN(pairs.score[a])) {
          pairs.score[a] = evidence.difference(counts.base, a, counts.other, b);
        }
      }
      if (pairs.verdict[a] > Status.UNCHECKED.code()
          || !evidence.isClose(counts.base, a, counts.other, b)) {
        unsettled.set(a);
      }
    }
    byStructure = pairs.sourceBurst.clone();
    owners = sites.owners(pairs);
  }

  /** Takes back what luck explains, and searches for the twins that the structure missed. */
  void review() {
    forEachUnsettledSite(
        site -> {
          if (Tuning.BY_SITE_ORDER) {
            site.searchNearPairs();
          }
          site.changes().forEach(this::apply);
        });
    if (Tuning.BY_NEIGHBOUR) {
      int[] finds = found.stream().toArray();
      Arrays.stream(finds).forEach(find -> followFind(find, 1));
      Arrays.stream(finds).forEach(find -> followFind(find, -1));
    }
    finish();
  }

  /** Only counts what luck may have confirmed, and leaves the pairs as they are. */
  void audit() {
    forEachUnsettledSite(site -> {});
    finish();
  }

  private void forEachUnsettledSite(Consumer<SitePairs> action) {
    if (!evidence.canSearch()) {
      return;
    }
    LongOpenHashSet keys = new LongOpenHashSet();
    unsettled.stream().forEach(a -> keys.add(sites.places.baseSite(a)));
    for (ThreadSites.Members members : sites.byKey.values()) {
      if (keys.contains(members.key())) {
        SitePairs site = new SitePairs(evidence, sites.bursts(members, pairs, owners));
        site.judgeLuck();
        action.accept(site);
        doubtfulNs += site.doubtfulNs();
      }
    }
  }

  private void apply(SitePairs.Change change) {
    int a = SiteBursts.burst(change.baseId());
    int b = SiteBursts.burst(change.otherId());
    if (b != pairs.sourceBurst[a]) {
      pair(a, b, Stage.ANCHOR);
    }
    pairs.verdict[a] = (byte) change.verdict().code();
    pairs.score[a] = change.difference();
    found.set(a, change.searched() && change.verdict() == Status.CONFIRMED);
  }

  /**
   * The neighbours of a found burst belong to the same task or step, even where their counts are
   * all alike. They follow it in one direction for as long as they agree closely.
   */
  private void followFind(int first, int step) {
    int shift = pairs.sourceBurst[first] - first;
    for (int a = first + step; mayFollow(first, a, a + shift); a += step) {
      if (a + shift != pairs.sourceBurst[a]) {
        pair(a, a + shift, Stage.SEQUENCE);
      }
      pairs.verdict[a] = (byte) Status.CONFIRMED.code();
      pairs.score[a] = evidence.difference(counts.base, a, counts.other, a + shift);
      found.set(a);
    }
  }

  private boolean mayFollow(int first, int a, int b) {
    if (Math.min(a, b) < 0
        || a >= pairs.size()
        || b >= owners.length
        || found.get(a)
        || (owners[b] != NONE && found.get(owners[b]))
        || evidence.verdict(counts.base, a, counts.other, b) != Status.CONFIRMED
        || !evidence.isClose(counts.base, a, counts.other, b)) {
      return false;
    }
    // A pair that holds is given up only if it owes its place to the find's old pair, and comes
    // after the find within one round of the loop.
    ThreadPlaces places = sites.places;
    boolean onlyFollowed =
        a > first
            && byStructure[a] - byStructure[first] == a - first
            && places.baseSite(a) == places.otherSite(b)
            && places.baseSite(a) != places.baseSite(first);
    return onlyFollowed || unsettled.get(a);
  }

  /** Gives a burst another pair or none, and takes that pair from whichever burst had it. */
  private void pair(int a, int b, Stage stage) {
    if (pairs.isPaired(a)) {
      owners[pairs.sourceBurst[a]] = NONE;
      pairs.unpair(a);
    }
    if (b != NONE) {
      if (owners[b] != NONE) {
        pairs.unpair(owners[b]);
      }
      owners[b] = a;
      pairs.pair(a, sites.otherThread, b, stage);
    }
  }

  private void finish() {
    Map<String, Long> objectedNs = new TreeMap<>();
    for (int a = 0; a < pairs.size(); a++) {
      if (pairs.verdict[a] == Status.DIFFERS.code()) {
        String counter =
            evidence.objectorBesideAnchor(counts.base, a, counts.other, pairs.sourceBurst[a]);
        if (!counter.isEmpty()) {
          objectedNs.merge(counter, counts.baseBursts.usefulNs(a, Part.HEAD), Long::sum);
        }
      }
    }
    // A search that beats luck has shown that its counters repeat, which the structure could not.
    List<String> checking =
        evidence.checking().isEmpty() && !found.isEmpty()
            ? evidence.unproven()
            : evidence.checking();
    pairs.describe(
        new ThreadFindings(checking, evidence.noisy(), evidence.broken(), objectedNs, doubtfulNs));
  }
}
