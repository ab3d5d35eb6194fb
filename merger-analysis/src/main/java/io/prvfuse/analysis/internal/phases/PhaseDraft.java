package io.prvfuse.analysis.internal.phases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One or more clusters that make a phase, with the heads of the sample that fall into them. */
final class PhaseDraft {
  private static final double LEAST_SHARE_TO_NAME_ALONE = 0.6;

  /** The indices of its clusters. */
  final List<Integer> clusters = new ArrayList<>();

  /** The share of each version's time that lies in it. */
  final double[] shares;

  Cluster sums;

  // Here a head weighs as each rate's divisor, so a mean is a ratio of totals, as a metric is.
  private Cluster totals;

  private final Map<String, Double> byPlace = new TreeMap<>();

  PhaseDraft(int cluster, int versions, int rates) {
    clusters.add(cluster);
    shares = new double[versions];
    sums = new Cluster(rates);
    totals = new Cluster(rates);
  }

  void add(Head head, String place, List<Rate> rates) {
    shares[head.version()] += head.weight();
    sums.add(head);
    double heads = head.weight() / (double) head.usefulNs();
    for (int rate = 0; rate < rates.size(); rate++) {
      double value = head.rates()[rate];
      double divisor = rates.get(rate).divisorOf(head, value);
      if (Double.isFinite(divisor)) {
        totals.add(rate, value, heads * divisor);
      }
    }
    byPlace.merge(place, head.weight(), Double::sum);
  }

  void absorb(PhaseDraft other) {
    clusters.addAll(other.clusters);
    Arrays.setAll(shares, version -> shares[version] + other.shares[version]);
    sums = sums.plus(other.sums);
    totals = totals.plus(other.totals);
    other.byPlace.forEach((place, weight) -> byPlace.merge(place, weight, Double::sum));
  }

  double weight() {
    return Arrays.stream(shares).sum();
  }

  /** How much the places of two drafts have in common, from 0 to 1. */
  double sharedPlaces(PhaseDraft other) {
    return byPlace.keySet().stream()
        .mapToDouble(place -> Math.min(shareAt(place), other.shareAt(place)))
        .sum();
  }

  /** The place with the most time, or empty if the trace tells none. */
  String place() {
    String most =
        byPlace.keySet().stream().max(Comparator.comparingDouble(this::shareAt)).orElse("");
    return most.isEmpty() || shareAt(most) >= LEAST_SHARE_TO_NAME_ALONE
        ? most
        : most + " and elsewhere";
  }

  /**
   * Its speed, the rate in which it is furthest from the whole run, and the one in which it is
   * furthest from the phase that is most like it, as far as they tell it from those.
   */
  String traits(RateSpace space, List<PhaseDraft> all) {
    Cluster neighbour =
        all.stream()
            .filter(other -> !other.equals(this))
            .map(other -> other.sums)
            .min(Comparator.comparingDouble(other -> space.distance(sums, other)))
            .orElse(space.whole);
    List<Integer> known =
        IntStream.range(0, space.rates.size())
            .filter(rate -> totals.weight(rate) > 0)
            .boxed()
            .toList();
    List<Integer> named = new ArrayList<>();
    known.stream().filter(rate -> space.rates.get(rate).isSpeed()).limit(1).forEach(named::add);
    for (Cluster other : List.of(space.whole, neighbour)) {
      known.stream()
          .filter(rate -> !named.contains(rate))
          .filter(rate -> all.size() == 1 ? named.size() < 2 : space.separates(sums, other, rate))
          .max(Comparator.comparingDouble(rate -> space.distance(sums, other, rate)))
          .ifPresent(named::add);
    }
    List<String> words = new ArrayList<>();
    for (int i = 0; i < named.size(); i++) {
      Rate rate = space.rates.get(named.get(i));
      boolean unitFollows =
          i + 1 < named.size()
              && space.rates.get(named.get(i + 1)).divisor().equals(rate.divisor());
      words.add(rate.say(totals.mean(named.get(i)), !unitFollows) + (unitFollows ? " and " : ", "));
    }
    return String.join("", words).replaceFirst(", $", "");
  }

  private double shareAt(String place) {
    return byPlace.getOrDefault(place, 0.0) / byPlace.values().stream().mapToDouble(ns -> ns).sum();
  }
}
