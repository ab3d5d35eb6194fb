package io.prvfuse.analysis.internal.phases;

import java.util.Arrays;
import java.util.List;

/** The weighted mean and variance of each rate over some heads. A missing rate adds nothing. */
final class Cluster {
  private final double[] weights;
  private final double[] sums;
  private final double[] squares;

  Cluster(int rates) {
    weights = new double[rates];
    sums = new double[rates];
    squares = new double[rates];
  }

  static Cluster of(List<Head> heads, int rates) {
    Cluster cluster = new Cluster(rates);
    heads.forEach(cluster::add);
    return cluster;
  }

  void add(Head head) {
    for (int rate = 0; rate < sums.length; rate++) {
      add(rate, head.rates()[rate], head.weight());
    }
  }

  void add(int rate, double value, double weight) {
    if (!Double.isNaN(value)) {
      weights[rate] += weight;
      sums[rate] += weight * value;
      squares[rate] += weight * value * value;
    }
  }

  Cluster plus(Cluster other) {
    Cluster both = new Cluster(sums.length);
    Arrays.setAll(both.weights, rate -> weights[rate] + other.weights[rate]);
    Arrays.setAll(both.sums, rate -> sums[rate] + other.sums[rate]);
    Arrays.setAll(both.squares, rate -> squares[rate] + other.squares[rate]);
    return both;
  }

  /** The weight of the heads that have the rate. */
  double weight(int rate) {
    return weights[rate];
  }

  /** NaN if no head has the rate. */
  double mean(int rate) {
    return sums[rate] / weights[rate];
  }

  double variance(int rate) {
    return weights[rate] == 0
        ? 0
        : Math.max(0, squares[rate] / weights[rate] - mean(rate) * mean(rate));
  }
}
