package io.prvfuse.heuristics.internal.learn;

import java.util.Arrays;

/**
 * How far off a value may be.
 *
 * @param bound the error stays within it nine times out of ten
 * @param mean the error to expect
 */
record Margin(double bound, double mean) {
  /** Fewer errors than this cannot show where nine out of ten lie. */
  static final int FEWEST_ERRORS = 9;

  private static final double COVERAGE = 0.9;

  /**
   * The margin of a further error like these. The bound is a conformal quantile: it ranks that
   * error among the known ones, so it is wider where they are few.
   *
   * @param errors at least {@link #FEWEST_ERRORS}; they are sorted in place
   */
  static Margin of(double[] errors) {
    Arrays.sort(errors);
    int rank = Math.min(errors.length, (int) Math.ceil(COVERAGE * (errors.length + 1)));
    // A few errors are wild, and would decide the mean alone.
    double most = errors[(int) (0.99 * (errors.length - 1))];
    double sum = 0;
    for (double error : errors) {
      sum += Math.min(error, most);
    }
    return new Margin(errors[rank - 1], sum / errors.length);
  }

  /** Both figures, multiplied. */
  Margin times(double factor) {
    return new Margin(bound * factor, mean * factor);
  }

  /** The same, shrunk if its bound is above a limit. */
  Margin atMost(double limit) {
    return bound > limit ? times(limit / bound) : this;
  }
}
