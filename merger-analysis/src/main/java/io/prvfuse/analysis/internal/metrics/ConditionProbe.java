package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Formula;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.visit.Merge;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds out which conditions of the definitions occur in a run. They are about what the processor's
 * counters mean, so one answer holds for the whole run, and a few threads are enough to get it.
 */
public final class ConditionProbe {
  private static final int MOST_THREADS = 8;
  // A stray count in a tiny burst says nothing about the processor.
  private static final double LEAST_SHARE_OF_TIME = 0.01;

  private ConditionProbe() {}

  /** Whether each formula is above 0 in some bursts. One that no burst can answer is left out. */
  public static Map<Formula, Boolean> occurrences(Run run, List<Formula> formulas) {
    Map<Formula, Boolean> occurs = new HashMap<>();
    if (formulas.isEmpty()) {
      return occurs;
    }
    MetricCalculator calculator =
        new MetricCalculator(
            formulas.stream()
                .map(formula -> new Metric("condition", "", formula, List.of()))
                .toList());
    List<ThreadId> threads = run.threads();
    int sampled = Math.min(MOST_THREADS, threads.size());
    long[] ns = new long[2 * formulas.size()];
    Parallel.inOrder(
        sampled,
        run.workspace().threads(),
        i ->
            timeByAnswer(
                calculator, run, Merge.sample(run, threads.get(i * threads.size() / sampled))),
        more -> Arrays.setAll(ns, slot -> ns[slot] + more[slot]));
    for (int i = 0; i < formulas.size(); i++) {
      double answeredNs = (double) (ns[2 * i] + ns[2 * i + 1]);
      if (answeredNs > 0) {
        occurs.put(formulas.get(i), (double) ns[2 * i + 1] >= LEAST_SHARE_OF_TIME * answeredNs);
      }
    }
    return occurs;
  }

  /** For each formula, the time of the bursts where it is not above 0, and of those where it is. */
  private static long[] timeByAnswer(MetricCalculator calculator, Run run, BurstTable bursts) {
    long[] ns = new long[2 * calculator.metrics().size()];
    BurstOperands operands = new BurstOperands(calculator, run, bursts);
    for (int burst = 0; burst < bursts.size(); burst++) {
      operands.read(burst, Part.HEAD);
      for (int i = 0; i < calculator.metrics().size(); i++) {
        OperandOrigin origin = operands.origin(calculator.operandsOf(i));
        if (origin.hasValues() && !origin.isEstimated()) {
          boolean above = calculator.evaluate(i, operands.values()) > 0;
          ns[2 * i + (above ? 1 : 0)] += bursts.usefulNs(burst, Part.HEAD);
        }
      }
    }
    return ns;
  }
}
