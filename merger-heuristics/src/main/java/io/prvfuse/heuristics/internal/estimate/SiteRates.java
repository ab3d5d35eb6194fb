package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;

/**
 * Learns each counter's rate for each site and size of burst, such as loads per instruction. The
 * unit of work is the anchor, or else the nanosecond.
 */
final class SiteRates {
  private static final int ANY_SIZE = 127;

  private final int counters;

  /** For each kind of burst and counter: the sum of the values, of the work, and the bursts. */
  private final Long2ObjectOpenHashMap<double[]> sums = new Long2ObjectOpenHashMap<>();

  SiteRates(int counters) {
    this.counters = counters;
  }

  /** The kind of bursts between these sites whose work is within a factor of two of this one. */
  static long kind(BurstColumns bursts, int burst, boolean byAnchor, long work) {
    long previous = bursts.fromStates ? 0 : bursts.calls.site[burst] + 1L;
    long sites = previous << 27 | bursts.calls.site[burst + 1];
    return sites << 8 | (byAnchor ? 128 : 0) | (Long.SIZE - Long.numberOfLeadingZeros(work));
  }

  /** The same kind, with work of any size. */
  static long anySize(long kind) {
    return kind | ANY_SIZE;
  }

  /** Learns from a head's values, of which any may be missing. */
  void add(long kind, long work, long[] values) {
    double[] sum = sums.computeIfAbsent(kind, (long absent) -> new double[3 * counters]);
    for (int counter = 0; counter < counters; counter++) {
      if (values[counter] != BurstTable.MISSING) {
        sum[3 * counter] += (double) values[counter];
        sum[3 * counter + 1] += (double) work;
        sum[3 * counter + 2]++;
      }
    }
  }

  void addAll(SiteRates more) {
    more.sums.forEach(
        (kind, added) -> {
          double[] sum = sums.computeIfAbsent(kind, (long absent) -> new double[added.length]);
          Arrays.setAll(sum, i -> sum[i] + added[i]);
        });
  }

  /** A counter's value for a head of this kind and work, or NaN if there is no like burst. */
  double estimate(long kind, int counter, long work) {
    double[] sum = sums.get(kind);
    if (sum == null) {
      return Double.NaN;
    }
    if (sum[3 * counter + 1] > 0) {
      return sum[3 * counter] / sum[3 * counter + 1] * (double) work;
    }
    return work == 0 ? sum[3 * counter] / sum[3 * counter + 2] : Double.NaN;
  }
}
