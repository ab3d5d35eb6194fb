package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.CounterPlan.Route;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.learn.Estimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Combines the values that several runs measured on the same head, one head at a time. */
final class RepeatedValues {
  // Runs that agree this well have nothing to add, and their measurement is worth more as such.
  private static final double SAME_SHARE = 0.01;
  private static final long SAME_COUNTS = 64;

  private final FusedThread thread;
  private final List<List<Repeat>> byCounter;
  private final long[] values;
  private int count;

  private record Repeat(int run, int counter) {}

  RepeatedValues(FusedThread thread, MergeInputs inputs, CounterPlan plan) {
    this.thread = thread;
    byCounter =
        Stream.<List<Repeat>>generate(ArrayList::new).limit(plan.counters().size()).toList();
    for (NumberedRun other : inputs.others()) {
      for (Route route : plan.routes(other.number())) {
        byCounter.get(route.target()).add(new Repeat(other.number(), route.source()));
      }
    }
    values = new long[inputs.others().size()];
  }

  boolean mayRepeat(int counter) {
    return byCounter.get(counter).size() > 1;
  }

  /** Gathers the values of the runs that confirm a head, and gives their number. */
  int gather(int counter, int burst) {
    count = 0;
    for (Repeat repeat : byCounter.get(counter)) {
      Pairing pairing = thread.pairing(repeat.run);
      if (pairing.verdict(burst) == Status.CONFIRMED) {
        BurstTable source = pairing.sourceTable(burst);
        int pair = pairing.sourceBurst(burst);
        long value = source.count(repeat.counter, pair, Part.HEAD);
        if (value != BurstTable.MISSING && !source.isEstimate(repeat.counter, pair, Part.HEAD)) {
          values[count++] = value;
        }
      }
    }
    Arrays.sort(values, 0, count);
    return Math.max(1, count);
  }

  boolean disagree() {
    long range = values[count - 1] - values[0];
    return range > SAME_COUNTS && (double) range > SAME_SHARE * (double) values[count - 1];
  }

  double median() {
    return ((double) values[(count - 1) / 2] + (double) values[count / 2]) / 2;
  }

  /**
   * A margin holds the noise of the base and of one run. Several runs average their half of the
   * variance away, and the base's half stays.
   */
  static Estimate narrowed(Estimate ofOneRun, int runs) {
    return ofOneRun.narrowed(Math.sqrt((1 + 1.0 / runs) / 2));
  }
}
