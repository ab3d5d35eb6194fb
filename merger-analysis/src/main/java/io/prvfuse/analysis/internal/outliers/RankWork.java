package io.prvfuse.analysis.internal.outliers;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.Frame;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One rank's compute time and work in each code region. */
final class RankWork {
  // Caches and fixed costs make the time per instruction depend on a burst's size, so only
  // bursts of similar size are compared.
  private static final double MOST_UNLIKE_SIZE = 2;
  // A few small bursts are noisy, and say little about the rest of a rank's time.
  private static final double LEAST_COMPARED_SHARE = 0.1;
  private final ThreadId rank;
  private final Map<CallPair, Sum> regions = new LinkedHashMap<>();

  /** A region's medians over the ranks. */
  private record Usual(double nsPerWork, double workPerBurst) {}

  private record Sum(double ns, double work, long bursts) {
    Sum plus(Sum other) {
      return new Sum(ns + other.ns, work + other.work, bursts + other.bursts);
    }

    double nsPerWork() {
      return ns / work;
    }

    double workPerBurst() {
      return work / (double) bursts;
    }

    boolean isLike(Usual usual) {
      double ratio = workPerBurst() / usual.workPerBurst();
      return Math.max(ratio, 1 / ratio) <= MOST_UNLIKE_SIZE;
    }
  }

  /**
   * Sums up one thread.
   *
   * @param counter the index of the counter that measures work; -1 to take a burst as its unit
   */
  RankWork(BurstTable bursts, int counter, TimeWindow window) {
    rank = bursts.thread();
    add(bursts, counter, window);
  }

  /** Adds a later thread of the rank. */
  void addAll(RankWork more) {
    more.regions.forEach((region, sum) -> regions.merge(region, sum, Sum::plus));
  }

  int regionCount() {
    return regions.size();
  }

  /**
   * Each rank's time over the usual time for the same work, at the sites that it shares with enough
   * ranks. Sites that fewer ranks ran are pooled by function, since ranks often leave the same work
   * by different lines, as when each has its own neighbours. It is NaN where too little is shared.
   */
  static double[] slowdowns(List<RankWork> ranks, int fewestRanks) {
    Map<CallPair, Long> ranksAtSite =
        ranks.stream()
            .flatMap(rank -> rank.regions.keySet().stream())
            .collect(Collectors.groupingBy(site -> site, Collectors.counting()));
    Map<CallPair, CallPair> pools = new HashMap<>();
    ranksAtSite.forEach(
        (site, count) -> pools.put(site, count < fewestRanks ? withoutLines(site) : site));
    List<Map<CallPair, Sum>> pooled = new ArrayList<>();
    for (RankWork rank : ranks) {
      Map<CallPair, Sum> sums = new LinkedHashMap<>();
      rank.regions.forEach((site, sum) -> sums.merge(pools.get(site), sum, Sum::plus));
      pooled.add(sums);
    }
    Map<CallPair, Usual> usual = usual(pooled, fewestRanks);
    return pooled.stream().mapToDouble(sums -> slowdown(sums, usual)).toArray();
  }

  private static CallPair withoutLines(CallPair site) {
    return new CallPair(
        site.application(),
        site.previousCall(),
        Frame.of(site.previousCaller()).function(),
        site.nextCall(),
        Frame.of(site.nextCaller()).function());
  }

  /** What is usual in each region that enough ranks ran. */
  private static Map<CallPair, Usual> usual(List<Map<CallPair, Sum>> ranks, int fewestRanks) {
    Map<CallPair, List<Sum>> sums = new HashMap<>();
    for (Map<CallPair, Sum> rank : ranks) {
      rank.forEach(
          (region, sum) -> sums.computeIfAbsent(region, absent -> new ArrayList<>()).add(sum));
    }
    Map<CallPair, Usual> usual = new HashMap<>();
    sums.forEach(
        (region, all) -> {
          if (all.size() >= fewestRanks) {
            usual.put(
                region,
                new Usual(
                    RobustScale.median(all, Sum::nsPerWork),
                    RobustScale.median(all, Sum::workPerBurst)));
          }
        });
    return usual;
  }

  /** The rank's first thread. */
  ThreadId rank() {
    return rank;
  }

  private static double slowdown(Map<CallPair, Sum> regions, Map<CallPair, Usual> usualByRegion) {
    double allNs = 0;
    double takenNs = 0;
    double usualNs = 0;
    for (Map.Entry<CallPair, Sum> region : regions.entrySet()) {
      Sum sum = region.getValue();
      Usual usual = usualByRegion.get(region.getKey());
      allNs += sum.ns();
      if (usual != null && sum.isLike(usual)) {
        takenNs += sum.ns();
        usualNs += sum.work() * usual.nsPerWork();
      }
    }
    return usualNs > 0 && takenNs > 0 && takenNs >= LEAST_COMPARED_SHARE * allNs
        ? takenNs / usualNs
        : Double.NaN;
  }

  /** The work in all regions; NaN if none was measured. */
  double work() {
    return regions.isEmpty() ? Double.NaN : regions.values().stream().mapToDouble(Sum::work).sum();
  }

  private void add(BurstTable bursts, int counter, TimeWindow window) {
    CallPair.Index index = CallPair.index(bursts);
    double[] ns = new double[index.regions().size()];
    double[] work = new double[ns.length];
    int[] counted = new int[ns.length];
    for (int burst = 0; burst < bursts.size(); burst++) {
      long done = counter < 0 ? 1 : bursts.count(counter, burst, Part.HEAD);
      if (done != BurstTable.MISSING && window.contains(bursts, burst)) {
        int region = index.ofBurst()[burst];
        ns[region] += (double) bursts.usefulNs(burst, Part.HEAD);
        work[region] += (double) done;
        counted[region]++;
      }
    }
    for (int region = 0; region < ns.length; region++) {
      if (work[region] > 0) {
        Sum sum = new Sum(ns[region], work[region], counted[region]);
        regions.merge(index.regions().get(region), sum, Sum::plus);
      }
    }
  }
}
