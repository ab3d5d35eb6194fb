package io.prvfuse.analysis.internal.validation;

/** The share of bursts that pass a test, by number and by weight. */
public final class BurstShare {
  private long bursts;
  private long passed;
  private double weight;
  private double passedWeight;

  void add(boolean passes, double burstWeight) {
    bursts++;
    weight += burstWeight;
    if (passes) {
      passed++;
      passedWeight += burstWeight;
    }
  }

  void add(BurstShare more) {
    bursts += more.bursts;
    passed += more.passed;
    weight += more.weight;
    passedWeight += more.passedWeight;
  }

  long bursts() {
    return bursts;
  }

  public double percentOfBurstsOrNaN() {
    return 100.0 * (double) passed / (double) bursts;
  }

  public double percentOfWeightOrNaN() {
    return 100 * passedWeight / weight;
  }
}
