package io.prvfuse.analysis;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** One rank's compute time and work in each code region. */
final class RankWork {
  private final ThreadId rank;
  private final Map<CallPair, Sum> regions = new LinkedHashMap<>();

  private record Sum(double ns, double work) {
    Sum plus(Sum other) {
      return new Sum(ns + other.ns, work + other.work);
    }
  }

  /**
   * Sums up some threads of one rank.
   *
   * @param counter the index of the counter that measures work; -1 to take a burst as its unit
   */
  RankWork(Run run, List<ThreadId> threads, int counter) {
    rank = threads.get(0);
    threads.forEach(thread -> add(run.bursts(thread), counter));
  }

  /** Each region's usual time for a unit of work: the median over the ranks, if enough ran it. */
  static Map<CallPair, Double> usualCosts(List<RankWork> ranks, int fewestRanks) {
    Map<CallPair, DoubleArrayList> costs = new HashMap<>();
    for (RankWork rank : ranks) {
      rank.regions.forEach(
          (region, sum) ->
              costs
                  .computeIfAbsent(region, absent -> new DoubleArrayList())
                  .add(sum.ns() / sum.work()));
    }
    Map<CallPair, Double> usual = new HashMap<>();
    costs.forEach(
        (region, all) -> {
          if (all.size() >= fewestRanks) {
            usual.put(region, new Median().evaluate(all.toDoubleArray()));
          }
        });
    return usual;
  }

  /** The rank's first thread. */
  ThreadId rank() {
    return rank;
  }

  /** The time taken over the usual time for the same work; NaN if no region has a usual cost. */
  double slowdown(Map<CallPair, Double> usualCosts) {
    double taken = 0;
    double usual = 0;
    for (Map.Entry<CallPair, Sum> region : regions.entrySet()) {
      Double cost = usualCosts.get(region.getKey());
      if (cost != null) {
        taken += region.getValue().ns();
        usual += region.getValue().work() * cost;
      }
    }
    return usual > 0 ? taken / usual : Double.NaN;
  }

  /** The work in all regions; NaN if none was measured. */
  double work() {
    return regions.isEmpty() ? Double.NaN : regions.values().stream().mapToDouble(Sum::work).sum();
  }

  private void add(BurstTable bursts, int counter) {
    CallPair.Index index = CallPair.index(bursts);
    double[] ns = new double[index.regions().size()];
    double[] work = new double[ns.length];
    for (int burst = 0; burst < bursts.size(); burst++) {
      long done = counter < 0 ? 1 : bursts.count(counter, burst, Part.HEAD);
      if (done != BurstTable.MISSING) {
        ns[index.ofBurst()[burst]] += (double) bursts.usefulNs(burst, Part.HEAD);
        work[index.ofBurst()[burst]] += (double) done;
      }
    }
    for (int region = 0; region < ns.length; region++) {
      if (work[region] > 0) {
        regions.merge(index.regions().get(region), new Sum(ns[region], work[region]), Sum::plus);
      }
    }
  }
}
