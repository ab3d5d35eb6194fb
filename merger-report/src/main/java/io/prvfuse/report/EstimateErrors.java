package io.prvfuse.report;

import io.prvfuse.api.ExpectedError;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What the {@link Verdict} says of the estimates' expected errors. */
final class EstimateErrors {
  /** This is also the most that a counter of the noise class "usable" varies between runs. */
  private static final double USABLE_PERCENT = 10;

  private static final int MOST_NAMED = 3;

  private final List<ExpectedError> worstFirst;

  EstimateErrors(List<ExpectedError> errors) {
    worstFirst =
        errors.stream()
            .filter(error -> error.estimatedPercent() > 0)
            .filter(error -> Double.isFinite(error.ofEstimatesPercent()))
            .sorted(Comparator.comparingDouble(ExpectedError::ofEstimatesPercent).reversed())
            .toList();
  }

  /** They are unknown in a merged trace, and where only scaling or filling was asked for. */
  boolean areKnown() {
    return !worstFirst.isEmpty();
  }

  boolean areAllTooLarge() {
    return areKnown() && tooLarge().size() == worstFirst.size();
  }

  /** The end of a sentence about the estimates; empty if their errors are unknown. */
  String clause() {
    if (!areKnown()) {
      return "";
    }
    double worst = worstFirst.get(0).ofEstimatesPercent();
    return ", with an expected error of "
        + (worstFirst.size() > 1 && worst >= 0.1 ? "up to " : "")
        + Verdict.percent(worst);
  }

  /** Sentences that name the counters whose estimates are poor, and a space; else empty. */
  String warning() {
    List<ExpectedError> poor = tooLarge();
    if (poor.isEmpty()) {
      return "";
    }
    String named =
        poor.stream()
            .limit(MOST_NAMED)
            .map(
                error ->
                    error.counter() + " (" + Verdict.percent(error.ofEstimatesPercent()) + " off)")
            .collect(Collectors.joining(", "));
    String more = poor.size() > MOST_NAMED ? " and " + (poor.size() - MOST_NAMED) + " more" : "";
    String others =
        areAllTooLarge()
            ? ""
            : "The others' error is at most "
                + Verdict.percent(Math.max(0.1, worstFirst.get(poor.size()).ofEstimatesPercent()))
                + ". ";
    return "Do not rely on the estimates of " + named + more + ". " + others;
  }

  private List<ExpectedError> tooLarge() {
    return worstFirst.stream()
        .filter(error -> error.ofEstimatesPercent() > USABLE_PERCENT)
        .toList();
  }
}
