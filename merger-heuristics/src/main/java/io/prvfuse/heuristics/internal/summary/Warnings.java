package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Series;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the user must know before trusting a merge, in sentences. */
final class Warnings {
  /** A cause that touches less of the paired compute time is left to the statuses. */
  private static final double NOTABLE_PERCENT = 5;

  /** Balancing is named from here on. In a few bursts, gains and losses can cancel by chance. */
  private static final double MUCH_PERCENT = 25;

  private Warnings() {}

  static List<String> of(
      MergeInputs inputs, MergeSettings settings, List<MatchTally> tallies, List<String> unfused) {
    List<String> warnings = new ArrayList<>();
    List<String> unchecked = new ArrayList<>();
    for (int i = 0; i < tallies.size(); i++) {
      NumberedRun run = inputs.others().get(i);
      MatchTally tally = tallies.get(i);
      if (tally.doesOtherWork()) {
        warnings.add(otherWork(run, tally));
      } else if (tally.isRebalanced() && tally.differingPercent() >= MUCH_PERCENT) {
        warnings.add(rebalanced(run, tally));
      }
      tally.objectedNs.forEach(
          (counter, ns) -> {
            double percent = new Amount(0, ns).percentOfTime(tally.byVerdict.total());
            if (percent >= NOTABLE_PERCENT) {
              warnings.add(objection(counter, percent, run));
            }
          });
      tally.noisyNs.forEach(
          (counter, ns) -> {
            if (new Amount(0, ns).percentOfTime(tally.byVerdict.total()) >= NOTABLE_PERCENT) {
              warnings.add(noisy(counter, run, tally));
            }
          });
      tally.brokenAnchors.forEach(counter -> warnings.add(broken(counter, run, tally)));
      if (tally.anchors.isEmpty() && tally.brokenAnchors.isEmpty()) {
        unchecked.add(run.title());
      }
      int threads = run.run().threads().size();
      int baseThreads = inputs.base().run().threads().size();
      if (threads != baseThreads) {
        warnings.add(
            String.format(
                Locale.ROOT,
                "The base has records on %d threads and %s on %d, so the work may be shared out in"
                    + " another way.",
                baseThreads,
                run.title(),
                threads));
      }
    }
    warnings.addAll(samplesLeftOut(inputs));
    if (!unchecked.isEmpty()) {
      warnings.add(noAnchor(unchecked, settings.anchor()));
    }
    if (settings.scale() && settings.onlyConfirmed()) {
      warnings.add("Nothing was scaled, since only confirmed pairs are fused.");
    }
    if (!unfused.isEmpty()) {
      warnings.add("These counters reached no burst: " + String.join(", ", unfused) + ".");
    }
    return warnings;
  }

  private static List<String> samplesLeftOut(MergeInputs inputs) {
    List<String> warnings = new ArrayList<>();
    // Finding a run's samples unpacks all its threads, so the base waits until another run has
    // some.
    Set<String> inBase = null;
    for (NumberedRun run : inputs.others()) {
      Set<String> lost = sampledCounters(run);
      if (!lost.isEmpty()) {
        inBase = inBase == null ? sampledCounters(inputs.base()) : inBase;
        lost.removeAll(inBase);
      }
      if (!lost.isEmpty()) {
        warnings.add(
            "The uncore samples of "
                + run.title()
                + " are left out, since only the base's are used: "
                + String.join(", ", lost)
                + ". Make that run the base to keep them.");
      }
    }
    return warnings;
  }

  private static Set<String> sampledCounters(NumberedRun run) {
    return run.run().samples().stream()
        .map(Series::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String otherWork(NumberedRun run, MatchTally tally) {
    double moved = tally.balance.movedShare();
    return String.format(
        Locale.ROOT,
        "THE RUNS DO OTHER WORK: %s makes the same calls as the base, but %s differs in %.1f %% of"
            + " the matched compute time. %s Its counters do not describe the base's bursts.",
        run.title(),
        String.join(" or ", tally.anchors),
        tally.differingPercent(),
        moved > 0
            ? String.format(
                Locale.ROOT,
                "The total is the same, but %.1f %% of the work moved between ranks. Is it divided in another way?",
                100 * moved)
            : "Is it another program, build or input?");
  }

  private static String rebalanced(NumberedRun run, MatchTally tally) {
    return String.format(
        Locale.ROOT,
        "%.2f %% of the work moved between ranks in %s, as it does under a load balancer. The totals"
            + " are within %.2f %%, but the bursts differ in %.1f %% of the matched compute time, so"
            + " their values are close and not exact.",
        100 * tally.balance.movedShare(),
        run.title(),
        Math.ceil(10_000 * tally.balance.totalDifference()) / 100,
        tally.differingPercent());
  }

  private static String objection(String counter, double percent, NumberedRun run) {
    return String.format(
        Locale.ROOT,
        "%s contradicts the anchor in %s: it differs in %.1f %% of the matched compute time where"
            + " the anchor agrees, so those pairs are not confirmed. If you know that it is"
            + " unreliable, name the anchor, which then checks the pairs alone.",
        counter,
        run.title(),
        percent);
  }

  private static String noisy(String counter, NumberedRun run, MatchTally tally) {
    return counter
        + " is noisy in the base or in "
        + run.title()
        + ", so "
        + String.join(" and ", otherAnchors(counter, tally))
        + " checked the pairs instead.";
  }

  private static List<String> otherAnchors(String counter, MatchTally tally) {
    return tally.anchors.stream().filter(name -> !name.equals(counter)).toList();
  }

  private static String broken(String counter, NumberedRun run, MatchTally tally) {
    List<String> instead = otherAnchors(counter, tally);
    String outcome;
    if (tally.anchors.isEmpty()) {
      outcome = "It was not used as the anchor, so no pair could be checked.";
    } else if (instead.isEmpty()) {
      outcome = "On those threads it was not used as the anchor.";
    } else {
      outcome = String.join(" or ", instead) + " checked the pairs instead.";
    }
    return counter
        + " looks broken in the base or in "
        + run.title()
        + ": the same bursts give other counts throughout. "
        + outcome;
  }

  private static String noAnchor(List<String> runs, AnchorChoice choice) {
    return choice.enabled()
        ? "No pair could be checked in "
            + String.join(", ", runs)
            + ", since no counter that is shared with the base repeats. Put "
            + CounterKind.INSTRUCTIONS_PRESET
            + " in every counter set to mend this."
        : "No pair could be checked, because the anchor is switched off. To have them checked, switch it on"
            + " and put "
            + CounterKind.INSTRUCTIONS_PRESET
            + " in every counter set.";
  }
}
