package io.prvfuse.analysis.internal.outliers;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The centre and spread of positive values, which a few outliers do not move. */
public final class RobustScale {
  /** Fewer values give no estimate of the spread that is worth acting on. */
  public static final int FEWEST_VALUES = 5;

  // Turns the median absolute deviation of a normal distribution into its standard deviation.
  private static final double MAD_TO_DEVIATION = 1.4826;
  // Without a floor, a tiny difference would stand out among values that are nearly equal.
  private static final double LEAST_DEVIATION = 0.01;

  private final double median;
  private final double deviation;

  /** The scale of the values that are not NaN. */
  RobustScale(double[] values) {
    double[] known = Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
    double centre = new Median().evaluate(known);
    double mad =
        new Median().evaluate(Arrays.stream(known).map(each -> Math.abs(each - centre)).toArray());
    median = centre;
    deviation =
        known.length < FEWEST_VALUES
            ? Double.NaN
            : Math.max(MAD_TO_DEVIATION * mad, LEAST_DEVIATION * centre);
  }

  /** The median of a figure over the items that have it; NaN if none does. */
  static <T> double median(List<T> items, ToDoubleFunction<T> figure) {
    return new Median()
        .evaluate(items.stream().mapToDouble(figure).filter(Double::isFinite).toArray());
  }

  /** How far a value is above the median, in percent. */
  double percent(double value) {
    return 100 * (value / median - 1);
  }

  /** How far it is in robust standard deviations; NaN if there are too few values. */
  double deviations(double value) {
    return (value - median) / deviation;
  }
}
