package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.training.Example;
import io.prvfuse.heuristics.internal.training.SizeClass;
import java.util.Arrays;
import java.util.List;

/** The rates that one counter reaches anywhere in a run. */
final class RateRange {
  /** A range from fewer bursts than this would leave out too much. */
  private static final int FEWEST_EXAMPLES = 30;

  // By size class, the extremes among the bursts of about that size or larger. Smaller bursts have
  // wilder rates, since a read counts some of its own work.
  private final double[] least = new double[SizeClass.COUNT];
  private final double[] most = new double[SizeClass.COUNT];

  /** All examples must have the counter. */
  RateRange(List<Example> examples, int counter) {
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    int[] seen = new int[SizeClass.COUNT];
    for (Example example : examples) {
      int sizeClass = SizeClass.of(example.size());
      least[sizeClass] = Math.min(least[sizeClass], example.rate(counter));
      most[sizeClass] = Math.max(most[sizeClass], example.rate(counter));
      seen[sizeClass]++;
    }
    for (int sizeClass = SizeClass.COUNT - 2; sizeClass >= 0; sizeClass--) {
      least[sizeClass] = Math.min(least[sizeClass], least[sizeClass + 1]);
      most[sizeClass] = Math.max(most[sizeClass], most[sizeClass + 1]);
      seen[sizeClass] += seen[sizeClass + 1];
    }
    for (int sizeClass = 0; sizeClass < SizeClass.COUNT; sizeClass++) {
      if (seen[sizeClass] < FEWEST_EXAMPLES) {
        least[sizeClass] = sizeClass == 0 ? 0 : least[sizeClass - 1];
        most[sizeClass] = sizeClass == 0 ? Double.POSITIVE_INFINITY : most[sizeClass - 1];
      }
    }
  }

  /** Cuts off what no burst of the run would count on this much work. */
  Estimate limit(Estimate estimate, Example question) {
    int sizeClass = SizeClass.of(question.size());
    return estimate.within(least[sizeClass] * question.work(), most[sizeClass] * question.work());
  }
}
