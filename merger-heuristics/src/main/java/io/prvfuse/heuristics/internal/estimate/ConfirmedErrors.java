package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.Part;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;

/**
 * Adds up the errors that a run's confirmed values on one thread are expected to have. These are
 * most of all values, so their noise is looked up once for each site and size, and not for each.
 */
final class ConfirmedErrors {
  private final FusedThread thread;
  private final int run;
  private final PartEstimates estimates;
  private final int[] heads;
  private final int[] groupOfHead;

  /** The first head of each group, which stands for the others. */
  private final IntArrayList firsts = new IntArrayList();

  ConfirmedErrors(FusedThread thread, int run, PartEstimates estimates, BitSet confirmed) {
    this.thread = thread;
    this.run = run;
    this.estimates = estimates;
    heads = confirmed.stream().toArray();
    groupOfHead = new int[heads.length];
    Long2IntOpenHashMap groups = new Long2IntOpenHashMap();
    for (int i = 0; i < heads.length; i++) {
      long key = estimates.kindOfHead(heads[i]);
      groupOfHead[i] = groups.getOrDefault(key, firsts.size());
      if (groupOfHead[i] == firsts.size()) {
        groups.put(key, firsts.size());
        firsts.add(heads[i]);
      }
    }
  }

  /** Counts the values of one counter that the run gave, and that no estimate has replaced. */
  void add(CounterPlan.Route route) {
    int counter = route.target();
    float[] anchorsApart = thread.pairing(run).pairs.score;
    int[] counts = new int[firsts.size()];
    double[] values = new double[counts.length];
    double[] ofOtherWork = new double[counts.length];
    for (int i = 0; i < heads.length; i++) {
      int head = heads[i];
      if (thread.isMeasuredBy(run, counter, head)) {
        long value = thread.count(counter, head, Part.HEAD);
        counts[groupOfHead[i]]++;
        values[groupOfHead[i]] += (double) value;
        ofOtherWork[groupOfHead[i]] +=
            Float.isNaN(anchorsApart[head]) ? 0 : anchorsApart[head] * (double) value;
      }
    }
    for (int group = 0; group < counts.length; group++) {
      if (counts[group] > 0) {
        estimates.turnTo(firsts.getInt(group), Part.HEAD, null, 0);
        double noise =
            estimates.fromConfirmed(route.source(), values[group] / counts[group]).error();
        thread.errors.addGiven(
            counter, values[group], Math.max(ofOtherWork[group], noise * counts[group]), false);
      }
    }
  }
}
