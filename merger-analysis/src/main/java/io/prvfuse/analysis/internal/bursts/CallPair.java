package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A code region: the calls before and after a burst, with their callers. */
public record CallPair(
    int application,
    String previousCall,
    String previousCaller,
    String nextCall,
    String nextCaller) {

  /**
   * One thread's bursts by region.
   *
   * @param regions in the order in which they first appear
   * @param ofBurst an index into them for each burst
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Index(List<CallPair> regions, int[] ofBurst) {}

  /** Finds each burst's region by the numbers of its sites, so that no text is hashed per burst. */
  public static Index index(BurstTable bursts) {

    Long2IntOpenHashMap bySites = new Long2IntOpenHashMap();
    bySites.defaultReturnValue(-1);
    Map<CallPair, Integer> regions = new LinkedHashMap<>();
    int[] ofBurst = new int[bursts.size()];
    for (int burst = 0; burst < ofBurst.length; burst++) {
      long key = sitesOf((BurstColumns) bursts, burst);
      int region = bySites.get(key);
      if (region < 0) {
        region = regions.computeIfAbsent(of(bursts, burst), added -> regions.size());
        bySites.put(key, region);
      }
      ofBurst[burst] = region;
    }
    return new Index(List.copyOf(regions.keySet()), ofBurst);
  }

  /** A number for the two sites around a burst, which holds on its own thread. */
  public static long sitesOf(BurstColumns bursts, int burst) {
    return (long) bursts.calls.site[burst] << Integer.SIZE | bursts.calls.site[burst + 1];
  }

  private static CallPair of(BurstTable bursts, int burst) {
    Site previous = bursts.site(burst, Side.PREVIOUS);
    Site next = bursts.site(burst, Side.NEXT);
    return new CallPair(
        bursts.thread().application(),
        previous.call(),
        previous.caller(),
        next.call(),
        next.caller());
  }
}
