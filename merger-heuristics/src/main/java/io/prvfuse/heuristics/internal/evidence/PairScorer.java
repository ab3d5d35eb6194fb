package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Scores a candidate for a burst of one site: how much likelier its counts and message sizes are if
 * it is the same work than if it is just another burst of that site.
 *
 * <p>Each counter gives a factor. A difference is taken to follow a Cauchy distribution, whose
 * width is the counter's noise for the same work, and the site's own spread for another burst. So a
 * counter that is the same all over the site says nothing there, and neither does a noisy one.
 * Since any one counter may be off, no factor is below a half.
 */
public final class PairScorer {
  private final CounterNoise[] counters;
  private final long[][] counts;
  private final long[] sizes;

  /** For each counter, the typical relative difference between two bursts of the site. */
  private final double[] spreads;

  private final double sameSizes;

  /** The counter that tells the bursts apart best, and its median. */
  private final int sharpest;

  private final long usual;

  /** Learns what tells the site's bursts apart, from their counts and the keys of their sizes. */
  public PairScorer(Evidence evidence, long[][] counts, long[] sizes) {
    this.counts = counts;
    this.sizes = sizes;
    counters = evidence.counters;
    spreads = new double[counters.length];
    int[] sample = Quantiles.sample(Math.max(0, sizes.length - 1), Tuning.SAMPLE);
    int leader = 0;
    for (int i = 0; i < counters.length; i++) {
      long[] column = counts[counters[i].index()];
      spreads[i] = spread(sample, burst -> (double) column[burst]);
      leader = sharpness(i) > sharpness(leader) ? i : leader;
    }
    sharpest = leader;
    usual = Quantiles.of(counts[counters[sharpest].index()]).at(0.5);
    // Counters that rise and fall together would say the same thing twice, so only the part of a
    // counter that the sharpest one does not explain is counted.
    for (int i = 0; i < counters.length; i++) {
      long[] column = counts[counters[i].index()];
      long[] leading = counts[counters[sharpest].index()];
      if (i != sharpest) {
        spreads[i] =
            Math.min(spreads[i], spread(sample, burst -> column[burst] / (leading[burst] + 2.0)));
      }
    }
    long equal = Arrays.stream(sample).filter(burst -> sizes[burst] == sizes[burst + 1]).count();
    sameSizes = (sample.length + 1.0) / (equal + 1.0);
  }

  /** The score of one of the site's bursts with a candidate. */
  public double score(int burst, long[][] otherCounts, long[] otherSizes, int candidate) {
    double score = sizes[burst] == otherSizes[candidate] ? 0.5 + 0.5 * sameSizes : 0.5;
    for (int i = 0; i < counters.length; i++) {
      long ours = counts[counters[i].index()][burst];
      long theirs = otherCounts[counters[i].index()][candidate];
      double noise = counters[i].typicalDifference(ours);
      // A burst that is unlike most of its site stands out, however alike the others are.
      double spread =
          Math.max(spreads[i] * (double) ours, i == sharpest ? (double) (ours - usual) : 0);
      if (spread > noise && theirs >= 0) {
        double squared = (double) (ours - theirs) * (double) (ours - theirs);
        score *=
            0.5 + 0.5 * noise * (spread * spread + squared) / (spread * (noise * noise + squared));
      }
    }
    return score;
  }

  private double sharpness(int counter) {
    long typical = Quantiles.of(counts[counters[counter].index()]).at(0.5);
    return spreads[counter]
        * (double) typical
        / counters[counter].typicalDifference(Math.max(0, typical));
  }

  /** The median relative difference between neighbours. A burst alone is taken to be unlike all. */
  private static double spread(int[] sample, IntToDoubleFunction value) {
    DoubleArrayList differences = new DoubleArrayList();
    for (int burst : sample) {
      double first = value.applyAsDouble(burst);
      double second = value.applyAsDouble(burst + 1);
      if (Math.min(first, second) >= 0 && first + second > 0) {
        differences.add(Math.abs(first - second) / Math.max(first, second));
      }
    }
    return differences.isEmpty() ? 0.5 : Quantiles.at(differences, 0.5);
  }
}
