package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.heuristics.internal.fuse.Coverage;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.CounterPlan.Route;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.learn.Estimate;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Goes through the values of one fused thread. A value that a pair gave is judged by the run that
 * gave it, and a hole is filled by the first run that knows the counter.
 */
final class ThreadEstimator {
  private static final Part[] PARTS = Part.values();

  private final FusedThread thread;
  private final BurstColumns base;
  private final MergeSettings settings;
  private final List<Source> sources;
  private final RepeatedValues repeats;

  private final boolean combines;

  private interface PairVisitor {
    void visit(int burst, BurstColumns source, int pair);
  }

  /**
   * A run as a source of values.
   *
   * @param routes those of its counters that the base lacks somewhere
   * @param confirmed the heads that it had confirmed before anything was estimated
   */
  @SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
  private record Source(int run, Route[] routes, PartEstimates estimates, BitSet confirmed) {}

  ThreadEstimator(
      FusedThread thread,
      MergeInputs inputs,
      CounterPlan plan,
      List<Teachers> teachers,
      MergeSettings settings) {
    this.thread = thread;
    this.settings = settings;
    base = thread.base();
    sources = teachers.stream().map(ofRun -> source(ofRun, inputs.base().run(), plan)).toList();
    repeats = new RepeatedValues(thread, inputs, plan);

    combines = settings.estimate() && !settings.onlyConfirmed();
  }

  private Source source(Teachers teachers, Run baseRun, CounterPlan plan) {
    int run = teachers.run.number();
    List<Route> routes =
        run == thread.baseOfMerge
            ? IntStream.range(0, baseRun.counters().size())
                .mapToObj(counter -> new Route(counter, counter, plan.isCopy(counter)))
                .toList()
            : plan.routes(run);
    return new Source(
        run,
        routes.stream()
            .filter(route -> !route.copy() && thread.baseHasHoles(route.target()))
            .toArray(Route[]::new),
        new PartEstimates(teachers, base, baseRun.counterIndex(teachers.anchor)),
        new BitSet());
  }

  void scaleUnpairedHeads() {
    for (Source source : sources.subList(1, sources.size())) {
      for (int burst = 0; burst < thread.size; burst++) {
        if (thread.pairing(source.run).isPaired(burst) || !hasWork(burst, Part.HEAD)) {
          continue;
        }
        source.estimates.turnTo(burst, Part.HEAD, null, 0);
        for (Route route : source.routes) {
          if (source.estimates.measure() >= 0 && isMissing(route.target(), burst, Part.HEAD)) {
            Estimate estimate = source.estimates.estimate(route.source());
            if (estimate != null) {
              put(source, route.target(), burst, Part.HEAD, estimate.count());
            }
          }
        }
      }
    }
  }

  /** Gives the thread its estimates. The confirmed values are judged only if somebody asks. */
  void estimate() {
    judgeUnconfirmed();
    thread.judgeLater(
        () -> {
          judgeConfirmed();
          addOwnValues();
        });
  }

  private void judgeUnconfirmed() {
    if (settings.estimate()) {
      // The base has a status for its own holes, also on a thread that has none.
      thread.codes(thread.baseOfMerge, Part.HEAD);
    }
    for (Source source : sources.subList(1, sources.size())) {
      byte[] statuses = thread.codes(source.run, Part.HEAD);
      Route[] repeated =
          Arrays.stream(source.routes)
              .filter(route -> combines && repeats.mayRepeat(route.target()))
              .toArray(Route[]::new);
      forEachPair(
          source,
          (burst, bursts, pair) -> {
            source.estimates.turnTo(burst, Part.HEAD, bursts, pair);
            if (statuses[burst] == PairRules.CONFIRMED) {
              source.confirmed.set(burst);
              combineRepeats(source, repeated, burst);
            } else {
              judgeOtherWork(source, burst, Part.HEAD);
            }
            if (thread.hasTail(burst)) {
              source.estimates.turnTo(burst, Part.TAIL, bursts, pair);
              judgeOtherWork(source, burst, Part.TAIL);
            }
          });
    }
    sources.forEach(this::judgeUnpaired);
  }

  private void combineRepeats(Source source, Route[] routes, int burst) {
    for (Route route : routes) {
      if (repeats.gather(route.target(), burst) > 1
          && repeats.disagree()
          && isGivenBy(source, route.target(), burst, Part.HEAD)) {
        put(source, route.target(), burst, Part.HEAD, repeats.median());
      }
    }
  }

  private void judgeConfirmed() {
    for (Source source : sources.subList(1, sources.size())) {
      forEachPair(
          source,
          (burst, bursts, pair) -> {
            if (source.confirmed.get(burst)) {
              source.estimates.turnTo(burst, Part.HEAD, bursts, pair);
              for (Route route : source.routes) {
                judgeConfirmed(source, route, burst);
              }
            }
          });
    }
  }

  private void judgeConfirmed(Source source, Route route, int burst) {
    int counter = route.target();
    int mark = thread.origins.mark(counter, burst, Part.HEAD);
    long value = thread.count(counter, burst, Part.HEAD);
    if (mark % Origins.ESTIMATE != source.run
        || value == BurstTable.MISSING
        || thread.isFromBase(counter, burst, Part.HEAD)) {
      return;
    }
    int runs = combines && repeats.mayRepeat(counter) ? repeats.gather(counter, burst) : 1;
    // An estimate that combines no repeats fills a hole of the pair, and has its interval already.
    if (mark == source.run || runs > 1) {
      Estimate estimate = source.estimates.fromConfirmed(route.source(), value);
      describe(
          counter,
          burst,
          Part.HEAD,
          runs == 1 ? estimate : RepeatedValues.narrowed(estimate, runs));
    }
  }

  private void forEachPair(Source source, PairVisitor visitor) {
    PairedThread pairing = thread.pairing(source.run);
    pairing.forEachSource(
        (bursts, paired) ->
            paired.forEach(
                (int burst) -> visitor.visit(burst, bursts, pairing.sourceBurst(burst))));
  }

  private void judgeOtherWork(Source source, int burst, Part part) {
    for (Route route : source.routes) {
      if (isGivenBy(source, route.target(), burst, part)) {
        judge(source, route, burst, part);
      }
    }
  }

  /** Holes, and the estimates that scaling or filling made with no pair. */
  private void judgeUnpaired(Source source) {
    boolean isBase = source.run == thread.baseOfMerge;
    IntPredicate paired = isBase ? burst -> false : thread.pairing(source.run)::isPaired;
    for (int burst = 0; burst < thread.size && source.routes.length > 0; burst++) {
      boolean wasJudged = paired.test(burst);
      for (Part part : PARTS) {
        if (!hasWork(burst, part)) {
          continue;
        }
        source.estimates.turnTo(burst, part, null, 0);
        for (Route route : source.routes) {
          if (isMissing(route.target(), burst, part)
              ? settings.estimate()
              : !wasJudged && isGivenBy(source, route.target(), burst, part)) {
            judge(source, route, burst, part);
          }
        }
      }
    }
  }

  private void judge(Source source, Route route, int burst, Part part) {
    Estimate estimate = source.estimates.estimate(route.source());
    if (estimate != null) {
      if (settings.estimate()) {
        put(source, route.target(), burst, part, estimate.count());
      }
      describe(route.target(), burst, part, estimate);
    }
  }

  private void put(Source source, int counter, int burst, Part part, double count) {
    // A merged base may teach about a counter that it has from one of its own runs.
    int run = source.run == thread.baseOfMerge ? thread.origins.providers(counter)[0] : source.run;
    thread.spread(counter, burst, part, count, source.estimates.measure());
    thread.markEstimate(counter, burst, part, run);
  }

  /** The interval is the estimate's, stretched to hold the value if that lies outside. */
  private void describe(int counter, int burst, Part part, Estimate estimate) {
    double value = (double) thread.count(counter, burst, part);
    double offset = estimate.count() - value;
    if (settings.intervals()) {
      thread.intervals.set(
          counter,
          thread.firstPiece(burst, part),
          Math.max(0, value - estimate.low()),
          Math.max(0, estimate.high() - value));
    }
    if (part == Part.HEAD) {
      double error = Math.max(Math.abs(offset), estimate.error());
      boolean isEstimate = thread.origins.mark(counter, burst, part) > Origins.ESTIMATE;
      thread.errors.addGiven(counter, value, error, isEstimate);
    }
  }

  private void addOwnValues() {
    for (Route route : sources.get(0).routes) {
      for (int burst = 0; burst < thread.size; burst++) {
        thread.errors.addOwn(
            route.target(), (double) Math.max(0, base.count(route.source(), burst, Part.HEAD)));
      }
    }
  }

  private boolean isGivenBy(Source source, int counter, int burst, Part part) {
    int run = thread.origins.mark(counter, burst, part) % Origins.ESTIMATE;
    return run == source.run
        && !isMissing(counter, burst, part)
        && !thread.isFromBase(counter, burst, part);
  }

  private boolean isMissing(int counter, int burst, Part part) {
    return thread.count(counter, burst, part) == BurstTable.MISSING;
  }

  private boolean hasWork(int burst, Part part) {
    return Coverage.hasWork(
        thread.pieces, thread.firstPiece(burst, part), thread.endPiece(burst, part));
  }
}
