package io.prvfuse.analysis.internal.noise;

import io.prvfuse.analysis.Disturbance;
import io.prvfuse.analysis.Noise;
import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gathers one counter's deviations. A first pass weighs the regions, so that the second keeps
 * deviations only for the few large ones.
 */
public final class NoiseTally {
  private static final double LEAST_SHARE = 0.01;

  final SharedCounter counter;
  private final int[] quietRuns;
  private final int[] disturbedRuns;
  private final Map<CallPair, Double> weights = new HashMap<>();
  private final Map<CallPair, WeightedDeviations> byRegion = new LinkedHashMap<>();
  private final Map<ThreadId, Noise.Spread> byRank = new LinkedHashMap<>();
  private final WeightedDeviations quiet = new WeightedDeviations();
  private final WeightedDeviations disturbed = new WeightedDeviations();
  private double wholeWeight;
  private double quietTotal;
  private double disturbedTotal;
  private long coveredNs;
  private long allNs;

  private NoiseTally(SharedCounter counter, Set<Integer> disturbedNumbers) {
    this.counter = counter;
    IntPredicate isDisturbed = index -> disturbedNumbers.contains(counter.runs().get(index));
    quietRuns = IntStream.range(0, counter.runs().size()).filter(isDisturbed.negate()).toArray();
    disturbedRuns = IntStream.range(0, counter.runs().size()).filter(isDisturbed).toArray();
  }

  /** Time, and each counter that two quiet runs have, and a disturbed one if there are any. */
  public static Supplier<List<NoiseTally>> measure(
      Visit visit, Set<Integer> disturbed, TimeWindow window) {
    FusedTable fused = visit.merge();
    List<NoiseTally> tallies =
        Stream.concat(Stream.of(SharedCounter.timeOf(fused)), SharedCounter.allOf(fused).stream())
            .map(counter -> new NoiseTally(counter, disturbed))
            .filter(tally -> tally.quietRuns.length > 1)
            .filter(tally -> disturbed.isEmpty() || tally.disturbedRuns.length > 0)
            .toList();
    return visit.join(new RankSums(fused, tallies, window));
  }

  public String name() {
    return counter.name();
  }

  public Noise.Level level() {
    double covered = 100.0 * (double) coveredNs / (double) allNs;
    return new Noise.Level(name(), quietRuns.length, byRegion.size(), covered, quiet.spread());
  }

  public Disturbance.Effect effect() {
    double shift = 100 * (disturbedTotal - quietTotal) / quietTotal;
    return new Disturbance.Effect(name(), quiet.spread(), disturbed.spread(), shift);
  }

  /** The regions that count, largest first. */
  public Map<CallPair, Noise.Spread> byRegion() {
    Map<CallPair, Noise.Spread> spreads = new LinkedHashMap<>();
    byRegion.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -share(entry.getKey())))
        .forEachOrdered(entry -> spreads.put(entry.getKey(), entry.getValue().spread()));
    return spreads;
  }

  public Map<ThreadId, Noise.Spread> byRank() {
    return byRank;
  }

  /** The region's fraction of the counter's total. */
  public double share(CallPair region) {
    return weights.getOrDefault(region, 0.0) / wholeWeight;
  }

  void weigh(RegionSums rank) {
    rank.byRegion()
        .forEach(
            (region, sum) -> {
              double mean = WeightedDeviations.mean(pick(sum, quietRuns));
              weights.merge(region, mean, Double::sum);
              wholeWeight += mean;
            });
  }

  void add(RegionSums rank) {
    WeightedDeviations ofRank = new WeightedDeviations();
    rank.byRegion()
        .forEach(
            (region, sum) -> {
              if (share(region) >= LEAST_SHARE) {
                double[] repeats = pick(sum, quietRuns);
                quiet.add(repeats);
                ofRank.add(repeats);
                byRegion.computeIfAbsent(region, absent -> new WeightedDeviations()).add(repeats);
                disturbed.add(pick(sum, disturbedRuns));
                quietTotal += WeightedDeviations.mean(repeats);
                disturbedTotal += WeightedDeviations.mean(pick(sum, disturbedRuns));
                coveredNs += sum.computeNs;
              }
            });
    byRank.put(rank.rank(), ofRank.spread());
    allNs += rank.allNs();
  }

  private static double[] pick(RegionSums.Sum sum, int[] runs) {
    return Arrays.stream(runs).mapToDouble(run -> sum.byRun[run]).toArray();
  }
}
