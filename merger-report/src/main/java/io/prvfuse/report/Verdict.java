package io.prvfuse.report;

import io.prvfuse.api.Amount;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.counters.BetterBase;
import io.prvfuse.api.internal.visit.Merge;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The answer to "can I trust this merge?". The run that confirms the smallest share of the base's
 * compute time decides it. Where estimates stand for most of the rest, their expected error counts
 * too.
 */
public final class Verdict {
  private static final double YES_PERCENT = 95;
  private static final double MOSTLY_PERCENT = 80;
  private static final double IN_PART_PERCENT = 50;
  private static final String SINGLE_BURSTS =
      "For single bursts, filter by status, or fuse only confirmed pairs.";
  private static final String ABOUT_ESTIMATES =
      "Estimates are worked out from other bursts, and marked. Filter by status where you need measurements.";

  private final Level level;
  private final String answer;
  private final String reason;
  private final String advice;
  private final List<Setting> settings;

  /** How far a merge can be trusted. */
  public enum Level {
    /**
     * At least 95 % of the compute time is confirmed in every run, or there is one run and no
     * estimate.
     */
    GOOD,
    /** At least half of it is confirmed in every run, or usable estimates stand for the rest. */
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

  private Verdict(Level level, String answer, String reason, String advice, Setting... settings) {
    this.settings = List.of(settings);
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

  /** The choices that the advice suggests, for a program to name in its own way. */
  public List<Setting> settings() {
    return settings;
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
      if (fused.run(run.run()).counters().isEmpty()) {
        return new Verdict(
            Level.UNKNOWN,
            "Unknown",
            "run " + run.run() + " has no counters, so it adds nothing and checks nothing.",
            "Record each run with a counter set that holds PAPI_TOT_INS.");
      }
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
            .map(run -> new Statuses(run, Merge.of(fused).byStatus(run)))
            .toList();
    if (judged.isEmpty()) {
      return new Verdict(
          Level.GOOD,
          "Yes",
          "this is one run, and all its values were measured in it.",
          "Add a run with other counters to derive more metrics.");
    }
    return ofStatuses(fused, judged);
  }

  private static Verdict ofStatuses(FusedTable fused, List<Statuses> judged) {
    Amount total = fused.summary().total();
    Statuses weakest =
        Collections.min(
            judged,
            Comparator.comparingLong((Statuses run) -> run.with(Status.CONFIRMED).computeNs())
                .thenComparingLong(run -> run.with(Status.UNCHECKED).computeNs())
                .thenComparing(run -> run.run() == fused.summary().baseRun()));
    EstimateErrors errors = new EstimateErrors(fused.expectedErrors());
    double confirmed = weakest.with(Status.CONFIRMED).percentOfTime(total);
    double unchecked = weakest.with(Status.UNCHECKED).percentOfTime(total);
    double estimated = weakest.with(Status.ESTIMATED).percentOfTime(total);
    int runs = fused.provenance().orElseThrow().inputs().size();
    if (runs == 1) {
      return ofFilledRun(estimated, errors);
    }
    String where = " in run " + weakest.run() + (runs > 2 ? ", the weakest" : "");
    if (unchecked > confirmed && unchecked > estimated) {
      String reason =
          percent(unchecked) + " of the compute time has an unchecked match" + where + ".";
      Optional<Integer> better = BetterBase.of(fused);
      return better.isPresent()
          ? new Verdict(
              Level.UNKNOWN,
              "Unknown",
              reason,
              "Make run " + better.get() + " the base, since it shares counters with more runs.",
              Setting.BASE)
          : new Verdict(
              Level.UNKNOWN,
              "Unknown",
              reason,
              "Record PAPI_TOT_INS in every counter set, so that it can check each pair.");
    }
    String reason = percent(confirmed) + " of the compute time is confirmed" + where;
    if (confirmed >= YES_PERCENT) {
      return graded(
          confirmed,
          reason,
          errors.warning()
              + "A confirmed burst did the same work in both runs. Its cycles and cache misses may"
              + " still vary from run to run.");
    }
    if (estimated > (100 - confirmed) / 2) {
      reason += ", and " + percent(estimated) + " is estimated" + errors.clause();
      return ofEstimates(confirmed, reason, errors);
    }
    if (judged.stream()
        .allMatch(
            run -> run.with(Status.CONFIRMED).plus(run.with(Status.UNMATCHED)).equals(total))) {
      return graded(
          confirmed,
          reason,
          "Every value that was fused is confirmed. The other bursts have none, so totals are too low.");
    }
    return estimated == 0
        ? ofMeasurements(fused, confirmed, reason)
        : graded(confirmed, reason, errors.warning() + SINGLE_BURSTS, Setting.ONLY_CONFIRMED);
  }

  private static Verdict ofMeasurements(FusedTable fused, double confirmed, String reason) {
    if (fused.summary().runs().stream().allMatch(run -> run.addedCounters().isEmpty())) {
      String advice =
          "No run adds a counter to the base's, so this mainly shows how well the runs repeat. ";
      return graded(confirmed, reason, advice + SINGLE_BURSTS, Setting.ONLY_CONFIRMED);
    }
    String advice = "For totals and metrics, estimate the rest. " + SINGLE_BURSTS;
    return graded(confirmed, reason, advice, Setting.ESTIMATE, Setting.ONLY_CONFIRMED);
  }

  private static Verdict graded(
      double confirmed, String reason, String advice, Setting... settings) {
    if (confirmed < IN_PART_PERCENT) {
      return new Verdict(Level.POOR, "No", "only " + reason + ".", advice, settings);
    }
    Level level = confirmed >= YES_PERCENT ? Level.GOOD : Level.FAIR;
    String answer =
        level == Level.GOOD ? "Yes" : confirmed >= MOSTLY_PERCENT ? "Mostly" : "In part";
    return new Verdict(level, answer, reason + ".", advice, settings);
  }

  private static Verdict ofEstimates(double confirmed, String reason, EstimateErrors errors) {
    String advice = errors.warning() + ABOUT_ESTIMATES;
    if (confirmed >= IN_PART_PERCENT || errors.areAllTooLarge()) {
      return graded(confirmed, reason, advice);
    }
    return new Verdict(
        errors.areKnown() ? Level.FAIR : Level.UNKNOWN, "As an estimate", reason + ".", advice);
  }

  private static Verdict ofFilledRun(double estimated, EstimateErrors errors) {
    return new Verdict(
        estimated == 0 ? Level.GOOD : Level.FAIR,
        estimated == 0 ? "Yes" : "As an estimate",
        "this is one run, and "
            + percent(estimated)
            + " of its compute time has filled-in values"
            + errors.clause()
            + ".",
        errors.warning() + ABOUT_ESTIMATES);
  }

  /** A share is never rounded to 0 % or 100 %, since those would read as none and all. */
  static String percent(double value) {
    if (value > 99.9 && value < 100) {
      return "over 99.9 %";
    }
    return value > 0 && value < 0.1 ? "under 0.1 %" : String.format(Locale.ROOT, "%.1f %%", value);
  }
}
