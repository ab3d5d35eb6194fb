package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.RankRange;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Fusion.Builder} was told. */
public record MergeSettings(
    int base,
    Strategy strategy,
    Weights weights,
    double threshold,
    boolean keepDuplicates,
    boolean onlyConfirmed,
    boolean scale,
    boolean fill,
    boolean estimate,
    boolean intervals,
    AnchorChoice anchor,
    double minMatchPercent,
    RankRange ranks) {
  public static final double PUBLISHED_THRESHOLD = 0.3;
  public static final double DEFAULT_MIN_MATCH_PERCENT = 50;

  /** Whether the heads that do other work, or have no pair, get estimates. */
  public boolean scales() {
    return scale && !onlyConfirmed;
  }

  /** Whether every fused value is judged, for an estimate or an interval. */
  public boolean judgesValues() {
    return estimate || intervals;
  }

  /** Whether the base's own holes get estimates, so that one run is enough for a merge. */
  public boolean completesBase() {
    return fill || estimate;
  }

  /** Whether the estimator is needed, so that a value may depend on the bursts of other threads. */
  public boolean usesEstimator() {
    return scale || fill || judgesValues();
  }

  /** The settings of one part of a split merge, without all that only the whole can decide. */
  public MergeSettings forPart(RankRange part) {
    return new MergeSettings(
        base,
        strategy,
        weights,
        threshold,
        keepDuplicates,
        onlyConfirmed,
        false,
        false,
        false,
        false,
        anchor,
        0,
        part);
  }

  /** The same settings with estimates. */
  public MergeSettings withEstimates() {
    return new MergeSettings(
        base,
        strategy,
        weights,
        threshold,
        keepDuplicates,
        onlyConfirmed,
        scale,
        fill,
        true,
        intervals,
        anchor,
        minMatchPercent,
        ranks);
  }

  /** The base, the strategy and whatever else is not the default, as on the command line. */
  String asOptions() {
    List<String> words = new ArrayList<>();
    words.add("--base " + base + " --strategy " + strategy.label());
    if (!weights.equals(Weights.PUBLISHED)) {
      words.add(
          "--weights "
              + String.join(
                  ",", plain(weights.time()), plain(weights.size()), plain(weights.partner())));
    }
    addIf(threshold != PUBLISHED_THRESHOLD, "--threshold " + plain(threshold), words);
    addIf(!anchor.enabled(), "--anchor none", words);
    addIf(!anchor.name().isEmpty(), "--anchor " + anchor.name(), words);
    addIf(keepDuplicates, "--keep-duplicates", words);
    addIf(onlyConfirmed, "--only-confirmed", words);
    addIf(scale, "--scale", words);
    addIf(fill, "--fill", words);
    addIf(estimate, "--estimate", words);
    addIf(intervals, "--intervals", words);
    addIf(
        minMatchPercent != DEFAULT_MIN_MATCH_PERCENT,
        "--min-match " + plain(minMatchPercent),
        words);
    addIf(!ranks.equals(RankRange.ALL), "--ranks " + ranks.first() + "-" + ranks.last(), words);
    return String.join(" ", words);
  }

  /** A number with no needless zeros. */
  public static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private static void addIf(boolean given, String option, List<String> words) {
    if (given) {
      words.add(option);
    }
  }
}
