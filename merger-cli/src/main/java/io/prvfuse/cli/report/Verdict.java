package io.prvfuse.cli.report;

import io.prvfuse.api.Status;
import io.prvfuse.cli.report.Overview.Input;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The answer to "can I trust this merge?". The weakest run decides it.
 *
 * @param answer a word or two
 * @param reason the rest of the sentence
 * @param advice what to do about it
 */
record Verdict(Level level, String answer, String reason, String advice) {
  private static final double YES_PERCENT = 95;
  private static final double MOSTLY_PERCENT = 80;
  private static final double IN_PART_PERCENT = 50;

  /** The colour of the answer. */
  enum Level {
    GOOD,
    FAIR,
    UNKNOWN,
    POOR
  }

  static Verdict of(Overview merge) {
    if (merge.total().computeNs() == 0) {
      return new Verdict(
          Level.UNKNOWN,
          "Unknown",
          "the base has no compute time to judge by.",
          "Look at the traces with prvfuse info.");
    }
    for (Input run : merge.inputs()) {
      if (run.match() != null && run.match().doesOtherWork()) {
        return new Verdict(
            Level.POOR,
            "No",
            "run " + run.run() + " makes the same calls as the base, but does other work.",
            "Check that all runs are of one program, build and input.");
      }
    }
    List<Input> judged = merge.inputs().stream().filter(run -> !run.statuses().isEmpty()).toList();
    Input weakest =
        Collections.min(
            judged,
            Comparator.comparingLong((Input run) -> run.with(Status.CONFIRMED).computeNs())
                .thenComparingLong(run -> run.with(Status.UNCHECKED).computeNs()));
    if (merge.inputs().size() == 1) {
      return ofFilledRun(weakest.with(Status.ESTIMATED).percentOfTime(merge.total()));
    }
    String where = " in run " + weakest.run() + (judged.size() > 1 ? ", the weakest." : ".");
    double confirmed = weakest.with(Status.CONFIRMED).percentOfTime(merge.total());
    double unchecked = weakest.with(Status.UNCHECKED).percentOfTime(merge.total());
    if (unchecked > confirmed) {
      return new Verdict(
          Level.UNKNOWN,
          "Unknown",
          percent(unchecked) + " of the compute time has an unchecked match" + where,
          "Record PAPI_TOT_INS in every counter set, so that it can check each pair.");
    }
    boolean onlyConfirmedValues =
        judged.stream()
            .allMatch(
                run ->
                    run.with(Status.CONFIRMED)
                        .plus(run.with(Status.UNMATCHED))
                        .equals(merge.total()));
    return ofConfirmed(
        confirmed,
        onlyConfirmedValues,
        percent(confirmed) + " of the compute time is confirmed" + where);
  }

  private static Verdict ofConfirmed(double percent, boolean onlyConfirmedValues, String reason) {
    if (percent >= YES_PERCENT) {
      return new Verdict(
          Level.GOOD,
          "Yes",
          reason,
          "A confirmed burst did the same work in both runs. Its cycles and cache misses may still"
              + " vary from run to run.");
    }
    String advice =
        onlyConfirmedValues
            ? "Every value that was fused is confirmed. The other bursts have none, so totals are too low."
            : "For single bursts, rely on the confirmed ones alone: filter by status, or merge with"
                + " --only-confirmed.";
    if (percent >= IN_PART_PERCENT) {
      return new Verdict(
          Level.FAIR, percent >= MOSTLY_PERCENT ? "Mostly" : "In part", reason, advice);
    }
    return new Verdict(Level.POOR, "No", "only " + reason, advice);
  }

  private static Verdict ofFilledRun(double estimated) {
    return new Verdict(
        estimated == 0 ? Level.GOOD : Level.FAIR,
        estimated == 0 ? "Yes" : "As an estimate",
        "this is one run, and " + percent(estimated) + " of its compute time has filled-in values.",
        "Estimates come from bursts with the same calls and callers.");
  }

  /** Never rounds to all or nothing. */
  private static String percent(double value) {
    if (value > 99.9 && value < 100) {
      return "over 99.9 %";
    }
    return value > 0 && value < 0.1 ? "under 0.1 %" : String.format(Locale.ROOT, "%.1f %%", value);
  }
}
