package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.evidence.HeadCounts;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.ThreadPlaces;
import io.prvfuse.heuristics.internal.search.Candidates;
import io.prvfuse.heuristics.internal.search.SiteBursts;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** One thread in both runs, with its bursts grouped by site. */
final class ThreadSites {
  final ThreadPlaces places;
  final HeadCounts counts;

  /** The thread's index among the base's threads, and among the other run's. */
  final int baseThread;

  final int otherThread;

  /** The sites by their keys, in the order in which they first occur. */
  final Long2ObjectLinkedOpenHashMap<Members> byKey = new Long2ObjectLinkedOpenHashMap<>();

  /** The bursts of one site in each run, in time order. Those across a gap are left out. */
  record Members(long key, IntArrayList base, IntArrayList other) {}

  ThreadSites(HeadCounts counts, int baseThread, int otherThread) {
    this.counts = counts;
    this.baseThread = baseThread;
    this.otherThread = otherThread;
    places = new ThreadPlaces(counts.baseBursts, counts.otherBursts);
    for (int a = 0; a < places.base.size; a++) {
      if (!places.base.isAcrossGap(a)) {
        members(places.baseSite(a)).base().add(a);
      }
    }
    for (int b = 0; b < places.other.size; b++) {
      if (!places.other.isAcrossGap(b)) {
        members(places.otherSite(b)).other().add(b);
      }
    }
  }

  /** For each burst of the other run, the base burst whose pair it is, or none. */
  int[] owners(ThreadPairs pairs) {
    int[] owners = ThreadPairs.noPairs(places.other.size);
    for (int a = 0; a < pairs.size(); a++) {
      if (pairs.isPaired(a) && pairs.sourceThread[a] == otherThread) {
        owners[pairs.sourceBurst[a]] = a;
      }
    }
    return owners;
  }

  /** A site's bursts, with the pairs that they have now. */
  SiteBursts bursts(Members site, ThreadPairs pairs, int[] owners) {
    int[] base = site.base().toIntArray();
    int[] other = site.other().toIntArray();
    return new SiteBursts(
        candidates(places.base, counts.base, base),
        column(base, a -> SiteBursts.id(baseThread, a)),
        column(base, a -> places.base.usefulNs(a, Part.HEAD)),
        column(
            base,
            a ->
                pairs.isPaired(a)
                    ? SiteBursts.id(pairs.sourceThread[a], pairs.sourceBurst[a])
                    : ThreadPairs.NONE),
        column(base, a -> pairs.verdict[a]),
        candidates(places.other, counts.other, other),
        column(other, b -> SiteBursts.id(otherThread, b)),
        column(other, b -> isClaimedFromElsewhere(site, pairs, owners[b]) ? 1 : 0));
  }

  private boolean isClaimedFromElsewhere(Members site, ThreadPairs pairs, int owner) {
    return owner != ThreadPairs.NONE
        && pairs.verdict[owner] != Status.DIFFERS.code()
        && places.baseSite(owner) != site.key();
  }

  private Members members(long key) {
    Members site = byKey.get(key);
    if (site == null) {
      site = new Members(key, new IntArrayList(), new IntArrayList());
      byKey.put(key, site);
    }
    return site;
  }

  static Candidates candidates(BurstColumns bursts, long[][] counts, int[] indexes) {
    long[][] selected = new long[counts.length][];
    Arrays.setAll(selected, counter -> Candidates.select(counts[counter], indexes));
    long[] bytes = bursts.calls.traffic().bytes;
    return new Candidates(
        selected,
        column(indexes, burst -> 31 * HashCommon.mix(bytes[burst]) + bytes[burst + 1]),
        column(indexes, bursts::region));
  }

  private static long[] column(int[] bursts, IntToLongFunction value) {
    long[] column = new long[bursts.length];
    for (int i = 0; i < column.length; i++) {
      column[i] = value.applyAsLong(bursts[i]);
    }
    return column;
  }
}
