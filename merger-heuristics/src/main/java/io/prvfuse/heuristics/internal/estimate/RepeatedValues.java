package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.heuristics.internal.evidence.Tolerance;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.CounterPlan.Route;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.learn.Estimate;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Combines the values that several runs measured on the same head, one head at a time. */
final class RepeatedValues {
  // Runs that agree this well have nothing to add, and their measurement is worth more as such.
  private static final double SAME_SHARE = 0.01;

  private final List<List<Repeat>> byCounter;
  private final long[] values;
  private int count;

  private record Repeat(PairedThread pairing, int counter) {}

  RepeatedValues(FusedThread thread, MergeInputs inputs, CounterPlan plan) {

    byCounter =
        Stream.<List<Repeat>>generate(ArrayList::new).limit(plan.counters().size()).toList();
    for (NumberedRun other : inputs.others()) {
      for (Route route : plan.routes(other.number())) {
        byCounter
            .get(route.target())
            .add(new Repeat(thread.pairing(other.number()), route.source()));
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
      PairedThread pairing = repeat.pairing;
      if (pairing.pairs.verdict[burst] == PairRules.CONFIRMED) {
        BurstTable source = pairing.sourceTable(burst);
        int pair = pairing.sourceBurst(burst);
        long value = source.count(repeat.counter, pair, Part.HEAD);
        if (value != BurstTable.MISSING && !source.isEstimate(repeat.counter, pair, Part.HEAD)) {
          values[count++] = value;
        }
      }
    }
    LongArrays.quickSort(values, 0, count);
    return Math.max(1, count);
  }

  boolean disagree() {
    long range = values[count - 1] - values[0];
    return range > Tolerance.SAME_WORK.counts()
        && (double) range > SAME_SHARE * (double) values[count - 1];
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
