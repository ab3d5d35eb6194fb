package io.prvfuse.analysis.internal.outliers;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Finds the values that lie further out than the extremes of so many values do by chance. This is
 * the generalised extreme Studentised deviate test. It takes away the most extreme value again and
 * again, and sets each against the mean and the spread of those that remain, so that several
 * outliers cannot hide each other.
 */
final class BeyondChance {
  // The chances of a false alarm add up to under 5 %. Most go to the usual case of one outlier.
  private static final double CHANCE_FOR_FIRST = 0.035;
  private static final double CHANCE_FOR_OTHERS = 0.01;

  private BeyondChance() {}

  /** A test that tells the outliers among these positive values. A NaN is none, and is ignored. */
  static DoublePredicate among(double[] values) {
    double[] sorted = Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
    // Times are often skewed. The test on the values alone would then call healthy nodes slow, and
    // where they are not skewed, the test on their logarithms would call healthy nodes fast.
    DoublePredicate byLogarithm = amongSorted(Arrays.stream(sorted).map(Math::log).toArray());
    return amongSorted(sorted).and(value -> byLogarithm.test(Math.log(value)));
  }

  private static DoublePredicate amongSorted(double[] sorted) {
    double sum = Arrays.stream(sorted).sum();
    double squares = Arrays.stream(sorted).map(value -> value * value).sum();
    int low = 0;
    int high = sorted.length - 1;
    int firstNormal = low;
    int lastNormal = high;
    int steps = sorted.length < RobustScale.FEWEST_VALUES ? 0 : (sorted.length - 1) / 2;
    for (int step = 0; step < steps; step++) {
      int rest = high - low;
      double extreme =
          sorted[low] + sorted[high] > 2 * sum / (rest + 1) ? sorted[high--] : sorted[low++];
      sum -= extreme;
      squares -= extreme * extreme;
      double variance = Math.max(0, squares - sum * sum / rest) / (rest - 1);
      double t = Math.abs(extreme - sum / rest) / Math.sqrt(variance * (1 + 1.0 / rest));
      double chance = step == 0 ? CHANCE_FOR_FIRST : CHANCE_FOR_OTHERS / (steps - 1);
      if (t > 2 && 2 * (rest + 1) * upperTail(t, rest - 1) < chance) {
        firstNormal = low;
        lastNormal = high;
      }
    }
    double least = steps == 0 ? Double.NaN : sorted[firstNormal];
    double most = steps == 0 ? Double.NaN : sorted[lastNormal];
    return value -> value < least || value > most;
  }

  private static double upperTail(double t, int degreesOfFreedom) {
    return new TDistribution(null, degreesOfFreedom).cumulativeProbability(-t);
  }
}
