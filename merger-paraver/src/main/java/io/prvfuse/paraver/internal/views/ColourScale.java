package io.prvfuse.paraver.internal.views;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Formula;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.ThreadId;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the top of a view's colour scale in a sample of pieces. Paraver's own choice would reach
 * down to the -1 of missing values, and paint them like small ones.
 */
public final class ColourScale {
  private static final int THREADS = 4;
  private static final int PIECES_PER_THREAD = 10_000;

  private ColourScale() {}

  /** A positive top for each metric, rounded up to two digits. */
  public static Map<Metric, BigDecimal> tops(FusedTable fused, List<Metric> metrics) {
    Map<String, Integer> counters = new HashMap<>();
    fused.counters().forEach(counter -> counters.put(counter.name(), counters.size()));
    double[] tops = new double[metrics.size()];
    List<ThreadId> threads = fused.threads();
    for (int thread = 0; thread < threads.size(); thread += threads.size() / THREADS + 1) {
      Pieces pieces = fused.bursts(threads.get(thread)).pieces();
      for (int piece = 0; piece < pieces.size(); piece += pieces.size() / PIECES_PER_THREAD + 1) {
        for (int metric = 0; metric < tops.length && pieces.isUseful(piece); metric++) {
          double value = value(metrics.get(metric).formula(), counters, pieces, piece);
          tops[metric] = Double.isFinite(value) ? Math.max(tops[metric], value) : tops[metric];
        }
      }
    }
    Map<Metric, BigDecimal> rounded = new HashMap<>();
    for (int metric = 0; metric < tops.length; metric++) {
      BigDecimal top = BigDecimal.valueOf(tops[metric] > 0 ? tops[metric] : 1);
      rounded.put(metrics.get(metric), top.round(new MathContext(2, RoundingMode.UP)));
    }
    return rounded;
  }

  private static double value(
      Formula formula, Map<String, Integer> counters, Pieces pieces, int piece) {
    if (formula instanceof Formula.Operation operation) {
      return operation
          .operator()
          .apply(
              value(operation.left(), counters, pieces, piece),
              value(operation.right(), counters, pieces, piece));
    }
    if (formula instanceof Formula.Count count) {
      Integer counter = counters.get(count.counter());
      long value = counter == null ? BurstTable.MISSING : pieces.count(counter, piece);
      return value == BurstTable.MISSING ? Double.NaN : (double) value;
    }
    return formula instanceof Formula.Constant constant
        ? constant.value()
        : (double) pieces.usefulNs(piece) / 1e9;
  }
}
