package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricValue;
import io.prvfuse.api.Amount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The sums of a group's operands. A burst counts for a formula only if it has all its operands. */
public final class OperandSums {
  private static final int READINGS = OperandOrigin.values().length;

  private final MetricCalculator calculator;
  private final double[][] totals;
  // By list of operands, then by reading.
  private final long[] bursts;
  private final long[] computeNs;
  private long allBursts;
  private long allComputeNs;

  public OperandSums(MetricCalculator calculator) {
    this.calculator = calculator;
    totals = calculator.newValues();
    bursts = new long[totals.length * READINGS];
    computeNs = new long[bursts.length];
  }

  public void addBurst(long usefulNs, OperandOrigin[] readings, double[][] values) {
    allBursts++;
    allComputeNs += usefulNs;
    for (int list = 0; list < totals.length; list++) {
      if (readings[list] != OperandOrigin.ABSENT) {
        int slot = slot(list, readings[list]);
        bursts[slot]++;
        computeNs[slot] += usefulNs;
        addValues(list, values[list]);
      }
    }
  }

  public void add(OperandSums other) {
    allBursts += other.allBursts;
    allComputeNs += other.allComputeNs;
    Arrays.setAll(bursts, slot -> bursts[slot] + other.bursts[slot]);
    Arrays.setAll(computeNs, slot -> computeNs[slot] + other.computeNs[slot]);
    for (int list = 0; list < totals.length; list++) {
      addValues(list, other.totals[list]);
    }
  }

  public MetricGroup toGroup() {
    List<MetricValue> values = new ArrayList<>();
    for (int metric = 0; metric < calculator.metrics().size(); metric++) {
      int list = calculator.operandsOf(metric);
      Amount covered = amount(list, reading -> true);
      values.add(
          new MetricValue(
              calculator.metrics().get(metric).name(),
              covered.bursts() == 0 ? Double.NaN : calculator.evaluate(metric, totals),
              covered,
              amount(list, OperandOrigin::isCrossRun),
              amount(list, OperandOrigin::isEstimated)));
    }
    return new MetricGroup(new Amount(allBursts, allComputeNs), values);
  }

  private void addValues(int list, double[] values) {
    for (int i = 0; i < values.length; i++) {
      totals[list][i] += values[i];
    }
  }

  private Amount amount(int list, Predicate<OperandOrigin> counts) {
    return Arrays.stream(OperandOrigin.values())
        .filter(counts)
        .map(reading -> new Amount(bursts[slot(list, reading)], computeNs[slot(list, reading)]))
        .reduce(Amount.ZERO, Amount::plus);
  }

  private static int slot(int list, OperandOrigin reading) {
    return list * READINGS + reading.ordinal();
  }
}
