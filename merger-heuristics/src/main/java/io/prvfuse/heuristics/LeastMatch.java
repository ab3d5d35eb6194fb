package io.prvfuse.heuristics;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;

/** Refuses runs that match too little, and says where they part. */
final class LeastMatch {
  private LeastMatch() {}

  static void check(Lineup lineup, MatchingPass.Counts counts, double leastPercent) {
    for (int i = 0; i < counts.tallies().size(); i++) {
      Tally tally = counts.tallies().get(i);
      double percent = percentPaired(counts.total(), tally);
      if (percent < leastPercent) {
        NumberedRun other = lineup.others().get(i);
        throw new PoorMatchException(
                String.format(
                    Locale.ROOT,
                    "%s and %s match in only %.1f %% of the shorter one's compute time; the least match allowed is"
                        + " %s %%.%s%s",
                    lineup.base().title(),
                    other.title(),
                    Math.floor(10 * percent) / 10,
                    Settings.plain(leastPercent),
                    firstDifference(lineup, other),
                    costliestPlace(tally, counts.total())),
                "Check that they are runs of one program with the same input, or allow a lower match.")
            .mendedBy(Setting.MIN_MATCH);
      }
    }
  }

  private static double percentPaired(Amount base, Tally tally) {
    boolean baseIsShorter = base.computeNs() <= tally.runTotal.computeNs();
    Amount whole = baseIsShorter ? base : tally.runTotal;
    Amount paired = (baseIsShorter ? tally.baseByStage : tally.runByStage).total();
    if (base.bursts() == 0 && tally.runTotal.bursts() == 0) {
      return 100;
    }
    return whole.computeNs() > 0 ? paired.percentOfTime(whole) : paired.percentOfBursts(whole);
  }

  private static String firstDifference(Lineup lineup, NumberedRun other) {
    for (ThreadId thread : lineup.threads()) {
      BurstColumns a = BurstColumns.of(lineup.base().run(), thread);
      BurstColumns b = BurstColumns.of(other.run(), thread);
      CallNames names = new CallNames();
      int call = Arrays.mismatch(names.of(a), names.of(b));
      if (call >= 0) {
        return String.format(
            Locale.ROOT,
            "\nThey part on thread %s, %.6f s into the base: run %d %s, and run %d %s.",
            thread,
            timeNs(a, call) / 1e9,
            lineup.base().number(),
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
    return call == 0 ? bursts.beginNs(0) : bursts.endNs(Math.min(call, bursts.size) - 1);
  }

  private static String action(BurstColumns bursts, int call) {
    if (bursts.size == 0 || call > bursts.size) {
      return call == 0 ? "has no bursts" : "ends";
    }
    Site site = bursts.calls.sites.get(bursts.calls.site[call]);
    return site.call().isEmpty() ? "computes with no MPI call" : "calls " + describe(site);
  }

  private static String costliestPlace(Tally tally, Amount base) {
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
