package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.fuse.Coverage;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import java.util.function.Function;

/**
 * Gives a head that lacks a counter an estimate from the bursts of its site. It prefers bursts of
 * the same size, and then bursts of the same thread.
 */
public final class HoleFiller {
  private final CounterPlan plan;
  private final int baseRun;
  private final int anchor;
  private final SiteRates everywhere;

  /** Learns from all threads, which are fused but not filled. */
  public HoleFiller(
      MergeInputs inputs,
      CounterPlan plan,
      AnchorChoice choice,
      Function<ThreadId, FusedThread> fused) {
    this.plan = plan;
    baseRun = inputs.base().number();
    Run base = inputs.base().run();
    anchor = base.counterIndex(choice.measureOfWork(base, ""));
    SiteRates all = new SiteRates(plan.counters().size());
    Progress progress = inputs.workspace().progress();
    progress.begin("estimating", inputs.threads().size(), Progress.Unit.THREADS);
    Parallel.inOrder(
        inputs.threads().size(),
        inputs.workspace().threads(),
        index -> learn(fused.apply(inputs.threads().get(index))),
        rates -> {
          all.addAll(rates);
          progress.advance(1);
        });
    everywhere = all;
  }

  /** Fills the thread's holes, and marks the runs that should have given the values. */
  public void fill(FusedThread thread) {
    thread.codes(baseRun, Part.HEAD);
    SiteRates here = learn(thread);
    for (int counter = 0; counter < plan.counters().size(); counter++) {
      if (plan.isCopy(counter) || !thread.baseHasHoles(counter)) {
        continue;
      }
      for (int burst = 0; burst < thread.size; burst++) {
        if (thread.count(counter, burst, Part.HEAD) == BurstTable.MISSING
            && Coverage.hasWork(
                thread.pieces, thread.firstPiece[burst], thread.firstTailPiece[burst])
            && (fillHead(thread, here, counter, burst, true)
                || fillHead(thread, here, counter, burst, false))) {
          thread.markEstimate(counter, burst, Part.HEAD, plan.providers()[counter][0]);
        }
      }
    }
  }

  private SiteRates learn(FusedThread thread) {
    SiteRates rates = new SiteRates(plan.counters().size());
    long[] values = new long[plan.counters().size()];
    for (int burst = 0; burst < thread.size; burst++) {
      for (int counter = 0; counter < values.length; counter++) {
        values[counter] =
            isSound(thread, counter, burst)
                ? thread.count(counter, burst, Part.HEAD)
                : BurstTable.MISSING;
      }
      learnHead(rates, thread, burst, true, values);
      learnHead(rates, thread, burst, false, values);
    }
    return rates;
  }

  private void learnHead(
      SiteRates rates, FusedThread thread, int burst, boolean byAnchor, long[] values) {
    long work = work(thread, burst, byAnchor);
    if (work != BurstTable.MISSING) {
      long kind = SiteRates.kind(thread, burst, byAnchor, work);
      rates.add(kind, work, values);
      rates.add(SiteRates.anySize(kind), work, values);
    }
  }

  /** Whether a value was measured on the work that the base did there. */
  private boolean isSound(FusedThread thread, int counter, int burst) {
    int origin = thread.origin(counter, burst);
    return origin != 0
        && !thread.isEstimate(counter, burst)
        && (origin == baseRun || thread.status(origin, burst).code() <= PairRules.UNCHECKED);
  }

  private long work(FusedThread thread, int burst, boolean byAnchor) {
    if (!byAnchor) {
      return thread.usefulNs(burst, Part.HEAD);
    }
    return anchor < 0 ? BurstTable.MISSING : thread.base().count(anchor, burst, Part.HEAD);
  }

  private boolean fillHead(
      FusedThread thread, SiteRates here, int counter, int burst, boolean byAnchor) {
    long work = work(thread, burst, byAnchor);
    if (work == BurstTable.MISSING) {
      return false;
    }
    long kind = SiteRates.kind(thread, burst, byAnchor, work);
    double value = estimate(here, kind, counter, work);
    if (Double.isNaN(value)) {
      value = estimate(here, SiteRates.anySize(kind), counter, work);
    }
    if (Double.isNaN(value)) {
      return false;
    }
    thread.spread(counter, burst, Part.HEAD, value, byAnchor ? anchor : -1);
    return true;
  }

  private double estimate(SiteRates here, long kind, int counter, long work) {
    double value = here.estimate(kind, counter, work);
    return Double.isNaN(value) ? everywhere.estimate(kind, counter, work) : value;
  }
}
