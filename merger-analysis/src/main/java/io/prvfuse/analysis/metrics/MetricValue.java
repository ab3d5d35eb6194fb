package io.prvfuse.analysis.metrics;

import io.prvfuse.api.Amount;

/**
 * One metric over a group of bursts.
 *
 * @param metric its name
 * @param value NaN where no burst has all operands, or a divisor is 0
 * @param covered the bursts that have all operands; the value is computed from these alone
 * @param crossRun those of them whose operands came from several runs
 * @param estimated those of them with an operand that was estimated
 * @param otherWork the bursts that are not covered because their operands come from runs that did
 *     different work there
 * @param tailValue the same metric over the bursts' tails, which the value leaves out; NaN if none
 *     has the operands
 */
public record MetricValue(
    String metric,
    double value,
    Amount covered,
    Amount crossRun,
    Amount estimated,
    Amount otherWork,
    double tailValue) {
  /** A value of bursts that have no tails and did the same work in all runs. */
  public MetricValue(
      String metric, double value, Amount covered, Amount crossRun, Amount estimated) {
    this(metric, value, covered, crossRun, estimated, Amount.ZERO, Double.NaN);
  }
}
