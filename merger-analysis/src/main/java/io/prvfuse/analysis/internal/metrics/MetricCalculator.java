package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.Formula;
import io.prvfuse.api.Metric;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Evaluates metrics on arrays of operands. Those with the same operands share an array. */
public final class MetricCalculator {
  private static final double NS_PER_SECOND = 1e9;

  private final List<Metric> metrics;
  private final List<Operands> operands = new ArrayList<>();
  private final int[] operandsOf;
  private final BitSet ratios = new BitSet();
  private final List<ToDoubleFunction<double[]>> functions = new ArrayList<>();

  public MetricCalculator(List<Metric> metrics) {
    this.metrics = metrics;
    operandsOf = new int[metrics.size()];
    for (int metric = 0; metric < metrics.size(); metric++) {
      Formula formula = metrics.get(metric).formula();
      Operands own = Operands.of(formula);
      if (!operands.contains(own)) {
        operands.add(own);
      }
      operandsOf[metric] = operands.indexOf(own);
      functions.add(compile(formula, own));
      ratios.set(metric, degree(formula) == 0);
    }
  }

  public List<Metric> metrics() {
    return metrics;
  }

  /** The distinct lists of operands. */
  public List<Operands> operands() {
    return operands;
  }

  /** A metric's index into {@link #operands()}. */
  int operandsOf(int metric) {
    return operandsOf[metric];
  }

  /** One array for each of {@link #operands()}. */
  public double[][] newValues() {
    return operands.stream().map(Operands::newValues).toArray(double[][]::new);
  }

  /** The metric's value, or NaN. */
  public double evaluate(int metric, double[][] values) {
    double value = functions.get(metric).applyAsDouble(values[operandsOf[metric]]);
    return Double.isFinite(value) ? value : Double.NaN;
  }

  /** Whether the metric stays the same when all counts and the time are doubled. */
  boolean isRatio(int metric) {
    return ratios.get(metric);
  }

  /** The power by which a formula grows with the amount of work; NaN if its terms differ. */
  private static double degree(Formula formula) {
    if (!(formula instanceof Formula.Operation operation)) {
      return formula instanceof Formula.Constant ? 0 : 1;
    }
    double left = degree(operation.left());
    double right = degree(operation.right());
    return switch (operation.operator()) {
      case MULTIPLY -> left + right;
      case DIVIDE -> left - right;
      default -> left == right ? left : Double.NaN;
    };
  }

  private static ToDoubleFunction<double[]> compile(Formula formula, Operands operands) {
    if (formula instanceof Formula.Operation operation) {
      Formula.Operator operator = operation.operator();
      ToDoubleFunction<double[]> left = compile(operation.left(), operands);
      ToDoubleFunction<double[]> right = compile(operation.right(), operands);
      return values -> operator.apply(left.applyAsDouble(values), right.applyAsDouble(values));
    }
    if (formula instanceof Formula.Count count) {
      int slot = operands.counters().indexOf(count.counter());
      return values -> values[slot];
    }
    if (formula instanceof Formula.Constant constant) {
      return values -> constant.value();
    }
    int slot = operands.timeSlot();
    return values -> values[slot] / NS_PER_SECOND;
  }
}
