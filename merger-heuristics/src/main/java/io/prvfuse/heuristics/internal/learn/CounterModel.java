package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.learn.MarginsBySize.Seen;
import io.prvfuse.heuristics.internal.training.Example;
import io.prvfuse.heuristics.internal.training.TrainingSample.Drawn;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Estimates some counters that a run recorded together, with a forest for each place.
 *
 * <p>The margin of an estimate is its doubt times a factor. The doubt grows as the trees disagree,
 * and as their examples differ in size from the question. The factor is measured on held-out bursts
 * that have no confirmed pair, since those are of the kind that will be asked about.
 */
final class CounterModel {
  // A place gets more examples the more of its bursts will need an estimate.
  private static final int FEWEST_EXAMPLES = 64;
  private static final int EXAMPLES_FOR_EACH_QUESTION = 8;
  private static final int MOST_EXAMPLES = 1500;

  /** A place whose examples are all this many times larger or smaller gives way to a wider one. */
  private static final double REACH = 4;

  // The doubt that a gap in size adds, as a share of the count: so much for the gap, and so much
  // for its square. They only shape the doubt, whose scale is measured.
  private static final double DOUBT_OF_GAP = 0.03;
  private static final double DOUBT_OF_SQUARED_GAP = 0.15;

  /** A trend may steepen by this factor beyond the examples, and is followed up to this power. */
  private static final double TREND_MARGIN = 1.25;

  private static final double STEEPEST_TREND = 3;

  /** With fewer unconfirmed bursts than this, confirmed ones are tested too. */
  private static final int TESTS_WANTED = 200;

  /** With no anchor, a pair stands unless the time puts it this many margins away. */
  private static final double MARGINS_TO_OVERRULE_PAIR = 4;

  /** Where nothing could be held out, an estimate may be off by as much as itself. */
  private static final Margin UNTESTED = new Margin(1, 0.5);

  private final int[] counters;
  private final int[] features;
  private final int[] sharedWork;
  private final boolean anchored;
  private final boolean noisy;
  private final RateRange[] ranges;
  private final double[] usualRates;
  private final Long2ObjectOpenHashMap<List<Drawn>> byPlace = new Long2ObjectOpenHashMap<>();
  private final Map<Long, Forest> forests = new ConcurrentHashMap<>();
  private final Map<Long, Waiting> waiting = new ConcurrentHashMap<>();
  private final MarginsBySize factors;

  /**
   * What a model may decide by.
   *
   * @param sharedWork those of the usable features that are the rates of shared counters of work
   * @param anchored whether a counter measures the work, and not just the time
   * @param noisy whether its counters depend on the machine's state
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Features(int[] usable, int[] sharedWork, boolean anchored, boolean noisy) {}

  /**
   * Learns and calibrates.
   *
   * @param sample one or more examples that have all the counters
   */
  CounterModel(List<Drawn> sample, int[] counters, Features features, int threads) {
    this.counters = counters;
    this.features = features.usable;
    sharedWork = features.sharedWork;
    anchored = features.anchored;
    noisy = features.noisy;
    usualRates =
        Arrays.stream(counters).mapToDouble(counter -> usualRate(sample, counter)).toArray();
    for (Drawn drawn : sample) {
      for (long place : drawn.example().places()) {
        byPlace.computeIfAbsent(place, (long first) -> new ArrayList<>()).add(drawn);
      }
    }
    List<Example> examples = sample.stream().map(Drawn::example).toList();
    ranges =
        Arrays.stream(counters)
            .mapToObj(counter -> new RateRange(examples, counter))
            .toArray(RateRange[]::new);
    factors = calibrate(sample, threads);
  }

  private static double usualRate(List<Drawn> sample, int counter) {
    double counts = 1;
    double work = 0;
    for (Drawn drawn : sample) {
      counts += (double) drawn.example().counts()[counter];
      work += drawn.example().work();
    }
    return counts / work;
  }

  boolean hasExamplesAt(long place) {
    return byPlace.containsKey(place);
  }

  /** Puts the estimate of each of the model's counters at the counter's index. */
  void estimate(Example question, @Nullable Example anyPair, @Nullable Estimate[] into) {
    Example pair = anyPair != null && hasCounters(anyPair) ? anyPair : null;
    Forest forest = forestFor(question);
    Votes votes = forest.ask(question, pair);
    Margin factor = factors.at(question.size());
    double[] ifWaiting =
        pair != null && anchored ? explainByWaiting(question, pair) : new double[0];
    for (int k = 0; k < counters.length; k++) {
      double count = votes.counts()[k];
      Margin margin =
          factor == null ? UNTESTED.times(count + 1) : factor.times(doubt(question, votes, k));
      if (pair != null && !anchored) {
        // Time says little of the work, and most pairs do repeat theirs.
        double ofPair = (double) pair.counts()[counters[k]];
        count =
            Math.abs(ofPair - count) <= MARGINS_TO_OVERRULE_PAIR * margin.bound() ? ofPair : count;
      }
      Estimate estimate = Estimate.of(count, margin);
      estimate = ifWaiting.length == 0 ? estimate : estimate.or(ifWaiting[k]);
      into[counters[k]] =
          anchored
              ? beyondRange(ranges[k].limit(estimate, question), question, forest, k)
              : estimate;
    }
  }

  /**
   * Held-out bursts say nothing of sizes that the run never had. There the interval grows with the
   * distance, to hold what the place's trend would give. Misses may also leap, as when the data
   * outgrow a cache.
   */
  private Estimate beyondRange(Estimate estimate, Example question, Forest forest, int k) {
    double ratio = question.size() / forest.nearestSize(question.size());
    if (ratio == 1) {
      return estimate;
    }
    double byTrend =
        estimate.count()
            * Math.pow(
                ratio,
                TREND_MARGIN * Math.max(-1, Math.min(STEEPEST_TREND, forest.exponent(k) - 1)));
    double leap = noisy ? Math.max(ratio, 1 / ratio) : 1;
    return estimate.reaching(
        Math.min(estimate.count(), byTrend) / leap, Math.max(estimate.count(), byTrend) * leap);
  }

  private double[] explainByWaiting(Example question, Example pair) {
    long ofHeads = question.site();
    long ofTails = question.siteOfTail();
    if (ofHeads == ofTails || !byPlace.containsKey(ofHeads) || !byPlace.containsKey(ofTails)) {
      return new double[0];
    }
    return waiting
        .computeIfAbsent(
            ofHeads,
            site ->
                new Waiting(
                    forest(ofHeads).examples(),
                    byPlace.get(ofTails).stream().map(Drawn::example).toList(),
                    counters))
        .explain(question, pair);
  }

  private boolean hasCounters(Example example) {
    for (int counter : counters) {
      if (example.counts()[counter] == BurstTable.MISSING) {
        return false;
      }
    }
    return true;
  }

  /** The forest of the narrowest place that has examples of about the question's size. */
  private Forest forestFor(Example question) {
    Forest narrowest = null;
    for (long place : question.places()) {
      if (byPlace.containsKey(place)) {
        Forest forest = forest(place);
        if (forest.reaches(question.size(), REACH)) {
          return forest;
        }
        narrowest = narrowest == null ? forest : narrowest;
      }
    }
    return Objects.requireNonNull(narrowest, "the widest place has every example");
  }

  private Forest forest(long place) {
    Forest grown = forests.get(place);
    return grown != null ? grown : forests.computeIfAbsent(place, this::grow);
  }

  private Forest grow(long place) {
    List<Drawn> known = byPlace.get(place);
    long unconfirmed = known.stream().filter(drawn -> !drawn.confirmed()).count();
    long wanted =
        Math.min(MOST_EXAMPLES, FEWEST_EXAMPLES + EXAMPLES_FOR_EACH_QUESTION * unconfirmed);
    List<Example> examples = known.stream().limit(wanted).map(Drawn::example).toList();
    return new Forest(examples, counters, usualRates, features, sharedWork);
  }

  private MarginsBySize calibrate(List<Drawn> sample, int threads) {
    List<Example> chosen = new ArrayList<>();
    sample.stream().filter(drawn -> !drawn.confirmed()).map(Drawn::example).forEach(chosen::add);
    int lacking = Math.max(0, TESTS_WANTED - chosen.size());
    sample.stream()
        .filter(Drawn::confirmed)
        .limit(lacking)
        .map(Drawn::example)
        .forEach(chosen::add);
    Set<Example> tested = Collections.newSetFromMap(new IdentityHashMap<>());
    tested.addAll(chosen);
    long[] sites = chosen.stream().mapToLong(Example::site).distinct().toArray();
    List<Seen> seen = new ArrayList<>();
    Parallel.inOrder(
        sites.length, threads, index -> test(forest(sites[index]), tested), seen::addAll);
    return new MarginsBySize(seen);
  }

  /** The errors on a forest's held-out examples, each as a multiple of its doubt. */
  private List<Seen> test(Forest forest, Set<Example> tested) {
    List<Seen> seen = new ArrayList<>();
    List<Example> examples = forest.examples();
    for (int i = 0; i < examples.size() && examples.size() > 1; i++) {
      Example example = examples.get(i);
      if (!tested.contains(example)) {
        continue;
      }
      Votes votes = forest.askHeldOut(i);
      for (int k = 0; k < counters.length; k++) {
        double truth = (double) example.counts()[counters[k]];
        // A counter that is always 0 at a place would make every interval look good.
        if (truth > 0 || votes.counts()[k] > 0) {
          seen.add(
              new Seen(
                  example.size(), Math.abs(truth - votes.counts()[k]) / doubt(example, votes, k)));
        }
      }
    }
    return seen;
  }

  private double doubt(Example question, Votes votes, int k) {
    double gap = votes.sizeGap();
    double count = (votes.counts()[k] + usualRates[k] * question.work()) / 2;
    return 1 + votes.spreads()[k] + (DOUBT_OF_GAP + DOUBT_OF_SQUARED_GAP * gap) * gap * count;
  }
}
