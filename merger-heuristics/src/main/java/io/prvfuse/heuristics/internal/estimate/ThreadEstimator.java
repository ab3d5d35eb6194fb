package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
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
import java.util.stream.IntStream;

/**
 * Goes through the values of one fused thread. A value that a pair gave is judged by the run that
 * gave it, and a hole is filled by the first run that knows the counter.
 */
final class ThreadEstimator {
  private static final Part[] PARTS = Part.values();
  private static final double SAME_ANCHOR = 0.001;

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
      List<RunModels> models,
      MergeSettings settings) {
    this.thread = thread;
    this.settings = settings;
    base = thread.base();
    sources = models.stream().map(ofRun -> source(ofRun, inputs.base().run(), plan)).toList();
    repeats = new RepeatedValues(thread, inputs, plan);

    combines = settings.estimate() && !settings.onlyConfirmed();
  }

  private Source source(RunModels models, Run baseRun, CounterPlan plan) {
    int run = models.run.number();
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
        new PartEstimates(models, base, baseRun),
        new BitSet());
  }

  /** Gives the thread its estimates. The confirmed values are judged only if somebody asks. */
  void estimate() {
    judgeUnconfirmed();
    if (settings.judgesValues()) {
      thread.judgeLater(this::judgeConfirmed);
    }
  }

  private void judgeUnconfirmed() {
    if (settings.completesBase()) {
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
    sources.forEach(this::fillHoles);
  }

  private void combineRepeats(Source source, Route[] routes, int burst) {
    for (Route route : routes) {
      int runs = repeats.gather(route.target(), burst);
      if (runs > 1 && repeats.disagree() && isGivenBy(source, route.target(), burst, Part.HEAD)) {
        put(source, route.target(), burst, Part.HEAD, repeats.median());
        Estimate ofOneRun = source.estimates.fromConfirmed(route.source(), repeats.median());
        describe(route.target(), burst, Part.HEAD, RepeatedValues.narrowed(ofOneRun, runs));
      }
    }
  }

  private void judgeConfirmed() {
    addOwnValues();
    for (Source source : sources.subList(1, sources.size())) {
      ConfirmedErrors errors =
          new ConfirmedErrors(thread, source.run, source.estimates, source.confirmed);
      Arrays.stream(source.routes).forEach(errors::add);
      if (settings.intervals()) {
        forEachPair(
            source,
            (burst, bursts, pair) -> {
              if (source.confirmed.get(burst)) {
                source.estimates.turnTo(burst, Part.HEAD, bursts, pair);
                for (Route route : source.routes) {
                  boundConfirmed(source, route, burst);
                }
              }
            });
      }
    }
  }

  private void boundConfirmed(Source source, Route route, int burst) {
    int counter = route.target();
    if (thread.isMeasuredBy(source.run, counter, burst)) {
      int runs = combines && repeats.mayRepeat(counter) ? repeats.gather(counter, burst) : 1;
      double value = (double) thread.count(counter, burst, Part.HEAD);
      bound(
          counter,
          burst,
          Part.HEAD,
          RepeatedValues.narrowed(source.estimates.fromConfirmed(route.source(), value), runs));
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
        judge(source, route, burst, part, replacesPair(source, burst, part));
      }
    }
  }

  /**
   * If the anchors agree, another counter showed the other work, and scaling would mend nothing.
   */
  private boolean replacesPair(Source source, int burst, Part part) {
    Pairing pairing = thread.pairing(source.run);
    return settings.estimate()
        || (settings.scales()
            && part == Part.HEAD
            && pairing.verdict(burst) == Status.DIFFERS
            && source.estimates.isScalable(SAME_ANCHOR));
  }

  private void fillHoles(Source source) {
    if (source.routes.length == 0 || !(settings.completesBase() || settings.scales())) {
      return;
    }
    for (int burst = 0; burst < thread.size; burst++) {
      for (Part part : PARTS) {
        if (hasWork(burst, part) && isIncomplete(source, burst, part)) {
          source.estimates.turnTo(burst, part, null, 0);
          for (Route route : source.routes) {
            if (isMissing(route.target(), burst, part) && fills(source, route, burst, part)) {
              judge(source, route, burst, part, true);
            }
          }
        }
      }
    }
  }

  private boolean isIncomplete(Source source, int burst, Part part) {
    for (Route route : source.routes) {
      if (isMissing(route.target(), burst, part)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Filling keeps to the sites at which the counter was measured, and scaling to the heads that
   * have no pair and have an anchor to scale by.
   */
  private boolean fills(Source source, Route route, int burst, Part part) {
    return settings.estimate()
        || (part == Part.HEAD
            && ((settings.fill() && source.estimates.knowsSite(route.source()))
                || (settings.scales()
                    && source.run != thread.baseOfMerge
                    && !thread.hasPair(source.run, burst)
                    && source.estimates.measure() >= 0)));
  }

  private void judge(Source source, Route route, int burst, Part part, boolean replaces) {
    Estimate estimate =
        replaces || settings.judgesValues() ? source.estimates.estimate(route.source()) : null;
    if (estimate != null && replaces) {
      put(source, route.target(), burst, part, estimate.count());
    }
    if (estimate != null && settings.judgesValues()) {
      describe(route.target(), burst, part, estimate);
    }
  }

  private void put(Source source, int counter, int burst, Part part, double count) {
    // A merged base may be the training set for a counter that it has from one of its own runs.
    int run = source.run == thread.baseOfMerge ? thread.origins.providers(counter)[0] : source.run;
    thread.spread(counter, burst, part, count, source.estimates.measure());
    thread.markEstimate(counter, burst, part, run);
  }

  /** Gives a value that is not confirmed its interval, and counts its error. */
  private void describe(int counter, int burst, Part part, Estimate estimate) {
    if (settings.intervals()) {
      bound(counter, burst, part, estimate);
    }
    if (part == Part.HEAD) {
      double value = (double) thread.count(counter, burst, part);
      double error = Math.max(Math.abs(estimate.count() - value), estimate.error());
      boolean isEstimate = thread.origins.mark(counter, burst, part) > Origins.ESTIMATE;
      thread.errors.addGiven(counter, value, error, isEstimate);
    }
  }

  /** The interval is the estimate's, stretched to hold the value if that lies outside. */
  private void bound(int counter, int burst, Part part, Estimate estimate) {
    double value = (double) thread.count(counter, burst, part);
    thread.intervals.set(
        counter,
        thread.firstPiece(burst, part),
        Math.max(0, value - estimate.low()),
        Math.max(0, estimate.high() - value));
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
