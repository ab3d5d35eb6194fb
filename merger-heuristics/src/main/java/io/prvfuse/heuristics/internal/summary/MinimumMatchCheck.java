package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.PoorMatchException;
import io.prvfuse.heuristics.internal.inputs.CallNames;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;

/** Refuses runs that match too little, and says where they diverge. */
public final class MinimumMatchCheck {
  private MinimumMatchCheck() {}

  public static void check(MergeInputs inputs, MatchCounts counts, double leastPercent) {
    for (int i = 0; i < counts.tallies().size(); i++) {
      MatchTally tally = counts.tallies().get(i);
      requireBursts(inputs.base(), counts.total());
      requireBursts(inputs.others().get(i), tally.runTotal);
      double percent = percentPaired(counts.total(), tally);
      if (percent < leastPercent) {
        NumberedRun other = inputs.others().get(i);
        throw new PoorMatchException(
                String.format(
                    Locale.ROOT,
                    "%s and %s match in only %.1f %% of the shorter one's compute time; the least match allowed is"
                        + " %s %%.%s%s",
                    inputs.base().title(),
                    other.title(),
                    Math.floor(10 * percent) / 10,
                    MergeSettings.plain(leastPercent),
                    firstDifference(inputs, other),
                    costliestPlace(tally, counts.total())),
                "Check that they are runs of one program with the same input, or allow a lower match.")
            .mendedBy(Setting.MIN_MATCH);
      }
    }
  }

  private static void requireBursts(NumberedRun run, Amount total) {
    // The total is that of the selected ranks, and the others may have bursts.
    if (total.bursts() == 0
        && run.run().threads().stream().allMatch(thread -> run.run().bursts(thread).size() == 0)) {
      throw new PrvfuseException(
          run.run().path(),
          "no burst was found: the trace has neither time between two MPI calls nor a Running state.",
          "Trace the program with one of Extrae's MPI libraries, and keep states and MPI events if you filter the trace.");
    }
  }

  private static double percentPaired(Amount base, MatchTally tally) {
    // Work that went to ranks outside the part leaves the other run's share of it unknown.
    boolean baseIsShorter =
        base.computeNs() <= tally.runTotal.computeNs() || tally.pairsAcrossParts > 0;
    Amount whole = baseIsShorter ? base : tally.runTotal;
    Amount paired = (baseIsShorter ? tally.baseByStage : tally.runByStage).total();
    if (base.bursts() == 0 && tally.runTotal.bursts() == 0) {
      return 100;
    }
    return whole.computeNs() > 0 ? paired.percentOfTime(whole) : paired.percentOfBursts(whole);
  }

  private static String firstDifference(MergeInputs inputs, NumberedRun other) {
    for (ThreadId thread : inputs.threads()) {
      BurstColumns a = BurstColumns.of(inputs.base().run(), thread);
      BurstColumns b = BurstColumns.of(other.run(), thread);
      CallNames names = new CallNames();
      int call = Arrays.mismatch(names.of(a), names.of(b));
      if (call >= 0) {
        return String.format(
            Locale.ROOT,
            "\nThey diverge on thread %s, %.6f s into the base: run %d %s, and run %d %s.",
            thread,
            timeNs(a, call) / 1e9,
            inputs.base().number(),
            action(a, call),
            other.number(),
            action(b, call));
      }
    }
    return "";
  }

  private static long timeNs(BurstColumns bursts, int call) {
    if (bursts.size == 0) {
      return 0;
    }
    if (bursts.fromStates && call > 0 && call <= bursts.size) {
      return bursts.beginNs(call - 1);
    }
    return call == 0 ? bursts.beginNs(0) : bursts.endNs(Math.min(call, bursts.size) - 1);
  }

  private static String action(BurstColumns bursts, int call) {
    if (bursts.size == 0 || call > bursts.size) {
      return call == 0 ? "has no bursts" : "ends";
    }
    Site site = bursts.calls.sites.get(bursts.calls.site[call]);
    if (!site.call().isEmpty()) {
      return "calls " + describe(site);
    }
    if (!bursts.fromStates || call == 0) {
      return "computes with no MPI call";
    }
    return site.caller().isEmpty()
        ? "runs code that has no name in the trace"
        : "runs " + site.caller();
  }

  private static String costliestPlace(MatchTally tally, Amount base) {
    return tally.divergences.mostCostlyFirst().stream()
        .filter(place -> place.unmatched().bursts() > 0 && !place.next().call().isEmpty())
        .max(Comparator.comparingLong(place -> place.unmatched().computeNs()))
        .map(
            place ->
                String.format(
                    Locale.ROOT,
                    "\nThe largest part with no match, %.1f %% of the base, lies between %s and %s.",
                    place.unmatched().percentOfTime(base),
                    place.previous().call().isEmpty() ? "the start" : describe(place.previous()),
                    describe(place.next())))
        .orElse("");
  }

  private static String describe(Site site) {
    return site.caller().isEmpty() ? site.call() : site.call() + " in " + site.caller();
  }
}
