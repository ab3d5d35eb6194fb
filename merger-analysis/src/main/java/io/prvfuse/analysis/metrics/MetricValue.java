package io.prvfuse.analysis.metrics;

import io.prvfuse.api.Amount;

/**
 * One metric over a group of bursts.
 *
 * @param metric its name
 * @param value NaN where no burst has all operands, or a divisor is 0
 * @param covered the bursts that have all operands; the value is computed from these alone
 * @param crossRun those of them whose operands came from several runs
 * @param estimated those of them with an operand that was scaled or filled in
 */
public record MetricValue(
    String metric, double value, Amount covered, Amount crossRun, Amount estimated) {}
