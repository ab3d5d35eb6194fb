package io.prvfuse.tables.internal.dataset;

import io.prvfuse.api.TimeWindow;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Which heads become rows.
 *
 * @param estimates whether a value may be an estimate
 * @param mostPerSite the most rows of one site of one program; 0 for no limit
 */
public record RowRules(
    long minDurationNs, TimeWindow window, boolean estimates, long mostPerSite, long seed) {
  boolean isCapped() {
    return mostPerSite > 0;
  }

  /** The number of rows that a site keeps, of this many fit heads. */
  long kept(long heads) {
    return isCapped() ? Math.min(heads, mostPerSite) : heads;
  }

  /**
   * Whether a site keeps its n-th fit head. The heads are cut into as many equal stretches as rows
   * are wanted, and each stretch gives one at random. So the rows span all ranks and the whole run,
   * and threads can be written in parallel.
   */
  boolean keeps(String site, long n, long heads) {
    long rows = kept(heads);
    if (rows == heads) {
      return true;
    }
    long stretch = Math.multiplyExact(n, rows) / heads;
    long first = (stretch * heads + rows - 1) / rows;
    long end = ((stretch + 1) * heads + rows - 1) / rows;
    long random = HashCommon.murmurHash3(HashCommon.murmurHash3(seed + site.hashCode()) + stretch);
    return n == first + Math.floorMod(random, end - first);
  }
}
