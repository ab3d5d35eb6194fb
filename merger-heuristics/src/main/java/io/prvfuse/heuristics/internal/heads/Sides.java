package io.prvfuse.heuristics.internal.heads;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The heads of the base and of one other run that are to be paired, grouped by site. Throughout the
 * matcher, {@code a} is an index into the base's heads and {@code b} into the other run's.
 */
public final class Sides {
  public final Heads base;
  public final Heads other;
  public final List<SharedCounters.Shared> counters;

  /** In the order in which they first occur. Heads across a gap are members of none. */
  public final List<Members> sites = new ArrayList<>();

  private final int[] baseSite;
  private final int[] otherSite;
  private final int[] placeInSite;

  /** The heads between the same two calls, in order. The key is the same on every thread. */
  @SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
  public record Members(int index, long key, int[] base, int[] other) {}

  public Sides(Heads base, Heads other, List<SharedCounters.Shared> counters) {
    this.base = base;
    this.other = other;
    this.counters = counters;
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    LongArrayList keys = new LongArrayList();
    baseSite = number(base, numbers, keys);
    boolean sameCalls =
        Arrays.equals(base.callBefore, other.callBefore)
            && Arrays.equals(base.callAfter, other.callAfter);
    otherSite = sameCalls ? baseSite : number(other, numbers, keys);
    placeInSite = new int[other.size];
    int[][] inOther = members(other, otherSite, keys.size(), placeInSite);
    int[][] inBase =
        sameCalls && base.acrossGap.equals(other.acrossGap)
            ? inOther
            : members(base, baseSite, keys.size(), new int[base.size]);
    for (int site = 0; site < keys.size(); site++) {
      sites.add(new Members(site, keys.getLong(site), inBase[site], inOther[site]));
    }
  }

  public Members siteOf(int a) {
    return sites.get(baseSite[a]);
  }

  /** The index of the site of one of the other run's heads. */
  public int siteOfOther(int b) {
    return otherSite[b];
  }

  public boolean sameSite(int a, int b) {
    return baseSite[a] == otherSite[b];
  }

  /** Whether both runs pass the same sites in the same order. */
  public boolean sameSites() {
    return baseSite == otherSite;
  }

  /** The index of a head of the other run among the members of its site. */
  public int placeInSite(int b) {
    return placeInSite[b];
  }

  /**
   * The head that follows one of the other run within its site, counted in a circle. It stands in
   * for a wrong pair, unless the circle leads back to the head itself.
   */
  public int decoy(int b) {
    int[] members = sites.get(otherSite[b]).other;
    return members[Math.floorMod(placeInSite[b] + 1, members.length)];
  }

  private static int[] number(Heads heads, Long2IntOpenHashMap numbers, LongArrayList keys) {
    int[] sites = new int[heads.size];
    for (int head = 0; head < sites.length; head++) {
      long key = Hashes.of(heads.callBefore[head], heads.callAfter[head]);
      sites[head] = numbers.getOrDefault(key, keys.size());
      if (sites[head] == keys.size()) {
        numbers.put(key, keys.size());
        keys.add(key);
      }
    }
    return sites;
  }

  private static int[][] members(Heads heads, int[] siteOf, int sites, int[] places) {
    int[] sizes = new int[sites];
    for (int head = 0; head < heads.size; head++) {
      places[head] = heads.acrossGap.get(head) ? -1 : sizes[siteOf[head]]++;
    }
    int[][] members = new int[sites][];
    Arrays.setAll(members, site -> new int[sizes[site]]);
    for (int head = 0; head < heads.size; head++) {
      if (places[head] >= 0) {
        members[siteOf[head]][places[head]] = head;
      }
    }
    return members;
  }
}
