package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.training.Example;
import io.prvfuse.heuristics.internal.training.ThreadExamples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * How one counter's rate changes among the examples of one place. Trees only repeat what they have
 * seen, so this is what carries a count to a burst that is like none of them.
 *
 * <p>A linear fit follows the rate from those of the shared counters of work. Where a burst also
 * spins, for example, it has more branches and no more flops, and the fit takes the spinning out
 * again. A power law follows it from the size, beyond the range of the examples.
 */
final class Trend {
  /** Rates that vary by less than this are only jitter, and get no weight in the fit. */
  private static final double RIDGE = 0.002;

  /** Sizes that vary by less than this share show no trend. */
  private static final double SIZE_RIDGE = 0.02;

  private static final int EXAMPLES_FOR_EACH_TERM = 10;

  private final int counter;
  private final int[] shared;
  private final double[] slopes;

  /** By how much the examples' rates differ from the fit, on average. */
  final double scatter;

  /** The power of the size by which a count grows. It is 1 where the rate stays the same. */
  final double exponent;

  /** The shared counters of work are given by their features. */
  Trend(List<Example> examples, int counter, int[] features) {
    this.counter = counter;
    shared =
        Arrays.stream(features)
            .filter(feature -> examples.stream().allMatch(it -> it.features()[feature] >= 0))
            .limit(examples.size() / EXAMPLES_FOR_EACH_TERM)
            .toArray();
    List<ToDoubleFunction<Example>> rates = new ArrayList<>();
    for (int feature : shared) {
      rates.add(example -> ThreadExamples.sharedRate(example, feature));
    }
    slopes = fit(examples, rates, example -> example.rate(counter), RIDGE);
    double level = mean(examples, this::unexplained);
    scatter = mean(examples, example -> Math.abs(unexplained(example) - level));
    exponent =
        1
            + fit(
                examples,
                List.of(example -> Math.log(example.size())),
                example -> Math.log(((double) example.counts()[counter] + 1) / example.size()),
                SIZE_RIDGE)[0];
  }

  /** The count of a question, if it differs from its pair only as the shared counters show. */
  double fromPair(Example question, Example pair) {
    double rate = pair.rate(counter);
    for (int k = 0; k < shared.length; k++) {
      if (Math.min(question.features()[shared[k]], pair.features()[shared[k]]) >= 0) {
        rate += slopes[k] * ThreadExamples.sharedRate(question, shared[k]);
        rate -= slopes[k] * ThreadExamples.sharedRate(pair, shared[k]);
      }
    }
    return Math.max(0, rate) * question.work();
  }

  private double unexplained(Example example) {
    double rate = example.rate(counter);
    for (int k = 0; k < shared.length; k++) {
      rate -= slopes[k] * ThreadExamples.sharedRate(example, shared[k]);
    }
    return rate;
  }

  /** The slopes of a ridge regression, in which each example weighs as much as its work. */
  private static double[] fit(
      List<Example> examples,
      List<ToDoubleFunction<Example>> terms,
      ToDoubleFunction<Example> target,
      double ridge) {
    if (terms.isEmpty()) {
      return new double[0];
    }
    RealMatrix products = new Array2DRowRealMatrix(terms.size(), terms.size());
    RealVector withTarget = new ArrayRealVector(terms.size());
    for (int i = 0; i < terms.size(); i++) {
      for (int j = 0; j < terms.size(); j++) {
        products.setEntry(i, j, covariance(examples, terms.get(i), terms.get(j)));
      }
      products.addToEntry(i, i, ridge * ridge);
      withTarget.setEntry(i, covariance(examples, terms.get(i), target));
    }
    return new LUDecomposition(products, 0).getSolver().solve(withTarget).toArray();
  }

  private static double covariance(
      List<Example> examples, ToDoubleFunction<Example> x, ToDoubleFunction<Example> y) {
    double meanX = mean(examples, x);
    double meanY = mean(examples, y);
    return mean(examples, it -> (x.applyAsDouble(it) - meanX) * (y.applyAsDouble(it) - meanY));
  }

  private static double mean(List<Example> examples, ToDoubleFunction<Example> value) {
    double sum = 0;
    double work = 0;
    for (Example example : examples) {
      sum += value.applyAsDouble(example) * example.work();
      work += example.work();
    }
    return sum / work;
  }
}
