package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.ExpectedError;
import java.util.Arrays;

/** Adds up each counter's values on the heads and their expected errors, over some threads. */
public final class ErrorSums {
  private static final int VALUES = 0;
  private static final int ERRORS = 1;
  private static final int ESTIMATES = 2;
  private static final int ERRORS_OF_ESTIMATES = 3;
  private static final int GIVEN = 4;
  private static final int SUMS = 5;

  private final double[] sums;

  /** Nothing is counted yet. */
  public ErrorSums(int counters) {
    sums = new double[SUMS * counters];
  }

  public void addOwn(int counter, double value) {
    sums[SUMS * counter + VALUES] += value;
  }

  public void addGiven(int counter, double value, double error, boolean isEstimate) {
    int at = SUMS * counter;
    sums[at + GIVEN]++;
    sums[at + VALUES] += value;
    sums[at + ERRORS] += error;
    if (isEstimate) {
      sums[at + ESTIMATES] += value;
      sums[at + ERRORS_OF_ESTIMATES] += error;
    }
  }

  /** Adds the sums of more threads. */
  public void addAll(ErrorSums more) {
    Arrays.setAll(sums, i -> sums[i] + more.sums[i]);
  }

  /** Whether some head has a value of the counter that the base did not bring. */
  public boolean wasGiven(int counter) {
    return sums[SUMS * counter + GIVEN] > 0;
  }

  /** The sums of one counter, as percentages. */
  public ExpectedError of(int counter, String name) {
    int at = SUMS * counter;
    return new ExpectedError(
        name,
        percent(sums[at + ESTIMATES], sums[at + VALUES]),
        percent(sums[at + ERRORS_OF_ESTIMATES], sums[at + ESTIMATES]),
        percent(sums[at + ERRORS], sums[at + VALUES]));
  }

  private static double percent(double part, double whole) {
    return whole == 0 ? Double.NaN : 100 * part / whole;
  }
}
