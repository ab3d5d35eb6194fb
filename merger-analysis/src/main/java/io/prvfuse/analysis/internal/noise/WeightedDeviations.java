package io.prvfuse.analysis.internal.noise;

import io.prvfuse.analysis.Noise;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;

/** Relative deviations from the mean over repeats, each with a weight. */
final class WeightedDeviations {
  private final DoubleArrayList percents = new DoubleArrayList();
  private final DoubleArrayList weights = new DoubleArrayList();

  static double mean(double[] repeats) {
    return Arrays.stream(repeats).average().orElse(0);
  }

  /** Adds one region of one rank, weighted by its mean. A single repeat shows no deviation. */
  void add(double[] repeats) {
    double mean = mean(repeats);
    if (mean > 0 && repeats.length > 1) {
      for (double value : repeats) {
        percents.add(100 * Math.abs(value - mean) / mean);
        weights.add(mean);
      }
    }
  }

  /** Each percentile is the lowest deviation that has so much of the weight at or below it. */
  Noise.Spread spread() {
    if (percents.isEmpty()) {
      return new Noise.Spread(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
    double[] sorted = percents.toDoubleArray();
    double[] below = weights.toDoubleArray();
    DoubleArrays.quickSort(sorted, below);
    for (int i = 1; i < below.length; i++) {
      below[i] += below[i - 1];
    }
    return new Noise.Spread(
        sorted[reaching(below, 0.5)],
        sorted[reaching(below, 0.9)],
        sorted[reaching(below, 0.99)],
        sorted[sorted.length - 1]);
  }

  private static int reaching(double[] cumulative, double share) {
    int found = Arrays.binarySearch(cumulative, share * cumulative[cumulative.length - 1]);
    return found >= 0 ? found : -found - 1;
  }
}
