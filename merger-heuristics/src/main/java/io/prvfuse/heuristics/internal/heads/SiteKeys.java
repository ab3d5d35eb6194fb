package io.prvfuse.heuristics.internal.heads;

import io.prvfuse.api.Site;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;

/** Hashes sites, at the finest detail that two threads have in common. */
public enum SiteKeys {
  /** The call and all its callers. */
  STACK,
  /** The call and its innermost caller: the runs recorded different depths. */
  CALLER,
  /** The call alone: one run has no callers, or they were resolved differently. */
  CALL;

  /** The finest detail at which most calls that both threads make by name are still shared. */
  public static SiteKeys choose(BurstColumns base, BurstColumns other) {
    int[] baseUses = uses(base);
    int[] otherUses = uses(other);
    long byName = CALL.sharedCalls(base, baseUses, other, otherUses);
    for (SiteKeys detail : List.of(STACK, CALLER)) {
      if (2 * detail.sharedCalls(base, baseUses, other, otherUses) >= byName) {
        return detail;
      }
    }
    return CALL;
  }

  /** The key of each call. */
  public long[] ofCalls(BurstColumns bursts) {
    long[] bySite = new long[bursts.calls.sites.size()];
    long[] keys = new long[bursts.size + 1];
    for (int call = 0; call < keys.length; call++) {
      int site = bursts.calls.site[call];
      if (bySite[site] == 0) {
        bySite[site] = of(bursts.calls.sites.get(site));
      }
      keys[call] = bySite[site];
    }
    return keys;
  }

  public long of(Site site) {
    String callers =
        switch (this) {
          case STACK -> site.stack();
          case CALLER -> site.caller();
          case CALL -> "";
        };
    return Hashes.of(site.call().hashCode(), callers.hashCode());
  }

  private long sharedCalls(BurstColumns base, int[] baseUses, BurstColumns other, int[] otherUses) {
    LongOpenHashSet inOther = new LongOpenHashSet();
    for (int site = 0; site < otherUses.length; site++) {
      if (otherUses[site] > 0) {
        inOther.add(of(other.calls.sites.get(site)));
      }
    }
    long shared = 0;
    for (int site = 0; site < baseUses.length; site++) {
      shared +=
          baseUses[site] > 0 && inOther.contains(of(base.calls.sites.get(site)))
              ? baseUses[site]
              : 0;
    }
    return shared;
  }

  private static int[] uses(BurstColumns bursts) {
    int[] uses = new int[bursts.calls.sites.size()];
    for (int call = 0; call <= bursts.size; call++) {
      uses[bursts.calls.site[call]]++;
    }
    return uses;
  }
}
