package io.prvfuse.api;

/**
 * How far a counter's values on the heads are expected to be from what the base would have
 * measured. An error is the sum of the absolute differences, as a percentage of the values' sum. It
 * is NaN where that sum is 0.
 *
 * @param counter the counter's name
 * @param estimatedPercent the share of the counter's sum that is estimated
 * @param ofEstimatesPercent the error of the estimates alone
 * @param overallPercent the error of all values, with the noise of the measured ones
 */
public record ExpectedError(
    String counter, double estimatedPercent, double ofEstimatesPercent, double overallPercent) {}
