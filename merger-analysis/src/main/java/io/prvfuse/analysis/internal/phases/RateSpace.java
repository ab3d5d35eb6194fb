package io.prvfuse.analysis.internal.phases;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How far apart heads and clusters are. Each rate is measured in its own spread over the run. That
 * spread has a floor, which is higher for a noisy counter, so that noise alone weighs little.
 */
final class RateSpace {
  // These are parts of a rate's tolerance.
  private static final double NOISE = 0.25;
  private static final double JITTER = 0.05;
  // Halves of an even spread lie 3.5 of their standard deviations apart, and a bell's halves 2.7.
  private static final double GAP_DEVIATIONS = 4.5;
  // An event that is rarer than this for each instruction costs nothing, however it varies.
  private static final double NEGLIGIBLE_RATE = 1e-4;

  final List<Rate> rates;
  final Cluster whole;
  private final double[] tolerances;
  private final double[] precisions;

  RateSpace(List<Rate> rates, List<Head> heads) {
    this.rates = rates;
    whole = Cluster.of(heads, rates.size());
    tolerances = rates.stream().mapToDouble(Rate::tolerance).toArray();
    precisions = new double[rates.size()];
    for (int rate = 0; rate < precisions.length; rate++) {
      double noise = NOISE * tolerances[rate] * whole.mean(rate);
      double variance = whole.variance(rate) + noise * noise;
      precisions[rate] = variance > 0 ? 1 / variance : 0;
    }
  }

  /** A cluster's means. A rate that none of its heads has is taken to be the run's. */
  double[] centre(Cluster cluster) {
    return IntStream.range(0, rates.size())
        .mapToDouble(rate -> (cluster.weight(rate) > 0 ? cluster : whole).mean(rate))
        .toArray();
  }

  /** The index of the centre that is nearest in the rates that a head has. */
  int nearest(float[] values, double[][] centres) {
    return nearest(values, centres, 0);
  }

  /** The same, and faster if the guess is right, since a rate or two then rule out each other. */
  int nearest(float[] values, double[][] centres, int guess) {
    int nearest = guess;
    double least = distanceUpTo(Double.POSITIVE_INFINITY, values, centres[guess]);
    for (int centre = 0; centre < centres.length; centre++) {
      if (centre != guess) {
        double distance = distanceUpTo(least, values, centres[centre]);
        if (distance < least || (distance == least && centre < nearest)) {
          least = distance;
          nearest = centre;
        }
      }
    }
    return nearest;
  }

  private double distanceUpTo(double limit, float[] values, double[] centre) {
    double distance = 0;
    for (int rate = 0; rate < values.length && distance <= limit; rate++) {
      double difference = values[rate] - centre[rate];
      distance += Double.isNaN(difference) ? 0 : difference * difference * precisions[rate];
    }
    return distance;
  }

  /** The weighted sum of a cluster's squared deviations in one rate. */
  double scatter(Cluster cluster, int rate) {
    return cluster.weight(rate) * cluster.variance(rate) * precisions[rate];
  }

  double scatter(Cluster cluster) {
    double sum = 0;
    for (int rate = 0; rate < precisions.length; rate++) {
      sum += scatter(cluster, rate);
    }
    return sum;
  }

  /** The squared distance of two clusters in one rate; 0 if one of them lacks it. */
  double distance(Cluster one, Cluster other, int rate) {
    double difference = one.mean(rate) - other.mean(rate);
    return Double.isNaN(difference) ? 0 : difference * difference * precisions[rate];
  }

  double distance(Cluster one, Cluster other) {
    return IntStream.range(0, rates.size()).mapToDouble(rate -> distance(one, other, rate)).sum();
  }

  /**
   * Whether a rate tells two clusters apart: it differs by more than its tolerance, or by a quarter
   * of that with a gap between the two, which noise never leaves.
   */
  boolean separates(Cluster one, Cluster other, int rate) {
    double difference = Math.abs(one.mean(rate) - other.mean(rate));
    double level = Math.max(Math.max(one.mean(rate), other.mean(rate)), whole.mean(rate));
    double tolerance = tolerances[rate] * Math.max(level, NEGLIGIBLE_RATE);
    double deviation =
        Math.hypot(Math.sqrt((one.variance(rate) + other.variance(rate)) / 2), JITTER * tolerance);
    return difference > tolerance
        || (difference > NOISE * tolerance && difference > GAP_DEVIATIONS * deviation);
  }

  boolean areDistinct(Cluster one, Cluster other) {
    return IntStream.range(0, rates.size()).anyMatch(rate -> separates(one, other, rate));
  }
}
