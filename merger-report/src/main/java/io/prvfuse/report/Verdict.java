package io.prvfuse.report;

import io.prvfuse.api.Amount;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.report.internal.tally.BurstTally;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The answer to "can I trust this merge?". The run that confirms the smallest share of the base's
 * compute time decides it.
 */
public final class Verdict {
  private static final double YES_PERCENT = 95;
  private static final double MOSTLY_PERCENT = 80;
  private static final double IN_PART_PERCENT = 50;

  private final Level level;
  private final String answer;
  private final String reason;
  private final String advice;

  /** How far a merge can be trusted. */
  public enum Level {
    /**
     * At least 95 % of the compute time is confirmed in every run, or there is one run and no
     * estimate.
     */
    GOOD,
    /** At least half of it is confirmed in every run, or one run was filled with estimates. */
    FAIR,
    /** Too little could be checked to tell. */
    UNKNOWN,
    /** Less than half of it is confirmed in some run, or a run does other work. */
    POOR
  }

  /** The base's bursts by their status for one run. */
  private record Statuses(int run, List<Amount> amounts) {
    Amount with(Status status) {
      return amounts.get(status.code() - 1);
    }
  }

  private Verdict(Level level, String answer, String reason, String advice) {
    this.level = level;
    this.answer = answer;
    this.reason = reason;
    this.advice = advice;
  }

  /** The answer for a program to act on. */
  public Level level() {
    return level;
  }

  /** The answer in a word or two, such as "Mostly". */
  public String answer() {
    return answer;
  }

  /** The rest of the sentence that begins with the answer and a colon. */
  public String reason() {
    return reason;
  }

  /** What to do about it. */
  public String advice() {
    return advice;
  }

  @Override
  public String toString() {
    return answer + ": " + reason;
  }

  /** Judges a merge. The runs of an earlier merge that is its base count too. */
  public static Verdict of(FusedTable fused) {
    Amount total = fused.summary().total();
    if (total.computeNs() == 0) {
      return new Verdict(
          Level.UNKNOWN,
          "Unknown",
          "the base has no compute time to judge by.",
          "Look at the traces with prvfuse info.");
    }
    for (RunSummary run : fused.summary().runs()) {
      if (run.doesOtherWork()) {
        return new Verdict(
            Level.POOR,
            "No",
            "run " + run.run() + " makes the same calls as the base, but does other work.",
            "Check that all runs are of one program, build and input.");
      }
    }
    List<Statuses> judged =
        fused.provenance().orElseThrow().statusRuns().stream()
            .map(run -> new Statuses(run, BurstTally.byStatus(fused, run)))
            .toList();
    if (judged.isEmpty()) {
      return new Verdict(
          Level.GOOD,
          "Yes",
          "this is one run, and all its values were measured in it.",
          "Add a run with other counters to derive more metrics.");
    }
    Statuses weakest =
        Collections.min(
            judged,
            Comparator.comparingLong((Statuses run) -> run.with(Status.CONFIRMED).computeNs())
                .thenComparingLong(run -> run.with(Status.UNCHECKED).computeNs()));
    if (fused.provenance().orElseThrow().inputs().size() == 1) {
      return ofFilledRun(weakest.with(Status.ESTIMATED).percentOfTime(total));
    }
    String where = " in run " + weakest.run() + (judged.size() > 1 ? ", the weakest." : ".");
    double confirmed = weakest.with(Status.CONFIRMED).percentOfTime(total);
    double unchecked = weakest.with(Status.UNCHECKED).percentOfTime(total);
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
                run -> run.with(Status.CONFIRMED).plus(run.with(Status.UNMATCHED)).equals(total));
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
            : "For single bursts, rely on the confirmed ones alone: filter by status, or fuse only"
                + " confirmed pairs.";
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

  /** A share is never rounded to 0 % or 100 %, since those would read as none and all. */
  private static String percent(double value) {
    if (value > 99.9 && value < 100) {
      return "over 99.9 %";
    }
    return value > 0 && value < 0.1 ? "under 0.1 %" : String.format(Locale.ROOT, "%.1f %%", value);
  }
}
