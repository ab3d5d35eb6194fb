package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricValue;
import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The sums of a group's operands. A burst counts for a formula only if it has all its operands. */
final class OperandSums {
  private static final int ORIGINS = OperandOrigin.values().length;

  private final MetricCalculator calculator;
  private final double[][] heads;
  private final double[][] tails;
  // By list of operands, then by origin.
  private final long[] bursts;
  private final long[] computeNs;
  private long allBursts;
  private long allComputeNs;
  private long busiestNs;
  private long firstNs = Long.MAX_VALUE;
  private long lastNs;

  OperandSums(MetricCalculator calculator) {
    this.calculator = calculator;
    heads = calculator.newValues();
    tails = calculator.newValues();
    bursts = new long[heads.length * ORIGINS];
    computeNs = new long[bursts.length];
  }

  /** Adds heads whose operands were read as one. */
  void addHeads(int count, long usefulNs, BurstOperands head) {
    allBursts += count;
    allComputeNs += usefulNs;
    for (int list = 0; list < heads.length; list++) {
      OperandOrigin origin = head.origin(list);
      double[] values = head.values()[list];
      bursts[slot(list, origin)] += count;
      computeNs[slot(list, origin)] +=
          origin == OperandOrigin.SOME_PIECES ? (long) timeOf(values) : usefulNs;
      if (origin.hasValues()) {
        addTo(heads[list], values);
      }
    }
  }

  void addTail(BurstOperands tail) {
    for (int list = 0; list < tails.length; list++) {
      if (tail.origin(list).hasValues()) {
        addTo(tails[list], tail.values()[list]);
      }
    }
  }

  /** Widens the span of time in which the group ran to hold a head. */
  void ranDuring(BurstTable table, int burst) {
    firstNs = Math.min(firstNs, table.beginNs(burst));
    lastNs = Math.max(lastNs, table.headEndNs(burst));
  }

  /** Adds the sums of one thread. */
  void add(OperandSums other) {
    allBursts += other.allBursts;
    allComputeNs += other.allComputeNs;
    busiestNs = Math.max(busiestNs, other.allComputeNs);
    firstNs = Math.min(firstNs, other.firstNs);
    lastNs = Math.max(lastNs, other.lastNs);
    Arrays.setAll(bursts, slot -> bursts[slot] + other.bursts[slot]);
    Arrays.setAll(computeNs, slot -> computeNs[slot] + other.computeNs[slot]);
    for (int list = 0; list < heads.length; list++) {
      addTo(heads[list], other.heads[list]);
      addTo(tails[list], other.tails[list]);
    }
  }

  /** The metrics. The load balance is over this many threads, and is NaN for none. */
  MetricGroup toGroup(int threads) {
    List<MetricValue> values = new ArrayList<>();
    for (int metric = 0; metric < calculator.metrics().size(); metric++) {
      int list = calculator.operandsOf(metric);
      Amount covered = amount(list, OperandOrigin::hasValues);
      values.add(
          new MetricValue(
              calculator.metrics().get(metric).name(),
              covered.bursts() == 0 ? Double.NaN : calculator.evaluate(metric, heads),
              covered,
              amount(list, OperandOrigin::isCrossRun),
              amount(list, OperandOrigin::isEstimated),
              amount(list, OperandOrigin.OTHER_WORK::equals),
              timeOf(tails[list]) == 0 ? Double.NaN : calculator.evaluate(metric, tails)));
    }
    double balance =
        threads == 0 ? Double.NaN : (double) allComputeNs / threads / (double) busiestNs;
    return new MetricGroup(
        new Amount(allBursts, allComputeNs), values, balance, Math.min(firstNs, lastNs), lastNs);
  }

  private static double timeOf(double[] values) {
    return values[values.length - 1];
  }

  private static void addTo(double[] sums, double[] values) {
    for (int i = 0; i < values.length; i++) {
      sums[i] += values[i];
    }
  }

  private Amount amount(int list, Predicate<OperandOrigin> counts) {
    return Arrays.stream(OperandOrigin.values())
        .filter(counts)
        .map(origin -> new Amount(bursts[slot(list, origin)], computeNs[slot(list, origin)]))
        .reduce(Amount.ZERO, Amount::plus);
  }

  private static int slot(int list, OperandOrigin origin) {
    return list * ORIGINS + origin.ordinal();
  }
}
