package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.function.IntPredicate;

/**
 * How a counter differs between the two bursts of a pair, beyond the jitter of a read. The figures
 * are logarithms of ratios, which are shares as long as they are small.
 *
 * @param pairs how many pairs had values that are large enough to tell
 * @param typical the median difference of the pairs that are right, even if half of them are wrong
 * @param closest as {@code typical}, even if only a tenth of the pairs are right
 * @param bias the median difference with its sign
 * @param spread the median distance from the bias
 * @param byLuck as {@code typical}, between two bursts of the base at the same site
 */
record Scatter(
    int pairs, double typical, double closest, double bias, double spread, double byLuck) {
  /** For normal noise, the median of the differences is this many times their lower quartile. */
  private static final double MEDIAN_PER_QUARTILE = 2.1;

  /** Measures on those base bursts that have a pair and pass a test. */
  static Scatter of(HeadCounts counts, int counter, int[] pairs, long jitter, IntPredicate wanted) {
    long[] base = counts.base[counter];
    long[] other = counts.other[counter];
    IntArrayList telling = reaching(Tolerance.LARGE, base, other, pairs, wanted);
    if (telling.size() < Tuning.FEWEST_SAMPLES) {
      telling = reaching(jitter + 1, base, other, pairs, wanted);
    }
    DoubleArrayList ratios = new DoubleArrayList();
    DoubleArrayList strangers = new DoubleArrayList();
    Long2LongOpenHashMap lastOfSite = new Long2LongOpenHashMap();
    int[] sites = counts.baseBursts.calls.site;
    for (int index : Quantiles.sample(telling.size(), Tuning.SAMPLE)) {
      int a = telling.getInt(index);
      ratios.add(logRatio(base[a], other[pairs[a]], jitter));
      long last = lastOfSite.put((long) sites[a] << Integer.SIZE | sites[a + 1], base[a]);
      if (last > 0) {
        strangers.add(logRatio(base[a], last, jitter));
      }
    }
    double bias = Quantiles.at(ratios, 0.5);
    return new Scatter(
        ratios.size(),
        MEDIAN_PER_QUARTILE * distance(ratios, 0, 0.25),
        5 * MEDIAN_PER_QUARTILE * distance(ratios, 0, 0.05),
        bias,
        distance(ratios, bias, 0.5),
        MEDIAN_PER_QUARTILE * distance(strangers, 0, 0.25));
  }

  /** Whether the counter gives the same count for the same work. */
  boolean repeats() {
    return pairs > 0 && typical <= Tuning.SAME_SHARE;
  }

  /** Whether it follows the other run exactly, but by a factor. Noise does not do that. */
  boolean isOffByFactor() {
    return pairs >= Tuning.FEWEST_SAMPLES && spread <= Tuning.SAME_SHARE && !repeats();
  }

  /** Where pairs are no closer than strangers, they may be wrong, and say nothing of the noise. */
  boolean beatsLuck() {
    return Tuning.MEDIANS * typical < byLuck;
  }

  private static IntArrayList reaching(
      long least, long[] base, long[] other, int[] pairs, IntPredicate wanted) {
    IntArrayList bursts = new IntArrayList();
    for (int a = 0; a < pairs.length; a++) {
      int b = pairs[a];
      if (b >= 0
          && Math.max(base[a], other[b]) >= least
          && Math.min(base[a], other[b]) >= 0
          && wanted.test(a)) {
        bursts.add(a);
      }
    }
    return bursts;
  }

  private static double logRatio(long base, long other, long jitter) {
    long difference = other - base;
    // A counter whose values are hardly larger than the jitter must not pass for an exact one.
    long allowed = Math.min(jitter, (long) (Tuning.OTHER_WORK * (double) base));
    long beyond = Long.signum(difference) * Math.max(0, Math.abs(difference) - allowed);
    return Math.log((base + beyond + 1.0) / (base + 1.0));
  }

  private static double distance(DoubleArrayList values, double from, double share) {
    DoubleArrayList distances = new DoubleArrayList(values.size());
    for (int i = 0; i < values.size(); i++) {
      distances.add(Math.abs(values.getDouble(i) - from));
    }
    return Quantiles.at(distances, share);
  }
}
