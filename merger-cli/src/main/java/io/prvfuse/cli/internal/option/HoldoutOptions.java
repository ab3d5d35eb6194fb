package io.prvfuse.cli.internal.option;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The part of {@code validate} that scores the matching against hidden values. */
public final class HoldoutOptions {
  /** What the figures mean, and which of them to judge by. */
  public static String legend(Holdout holdout) {
    boolean hasWork =
        holdout.scores().stream()
            .anyMatch(score -> score.counter().equals(Holdout.ALL_WORK_COUNTERS));
    return "Figures are percentages of the work, and of the bursts with 1,000 instructions or more.\n"
        + "The error and an interval's width are percentages of the true values' sum.\n"
        + (hasWork
            ? "Judge the matching by \"all work counters\""
            : "No hidden counter is known to count work")
        + ": cycles and misses differ on the right burst too.\n";
  }

  @Option(
      names = "--holdout",
      description =
          "Score the matching instead: hide the base's counters, merge them back in from each"
              + " repeat, and compare. Scores every strategy unless --strategy names one.")
  private boolean wanted;

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      converter = PercentConverter.class,
      description = "With --holdout, how far a right value may be off (default: 0.5).")
  private @Nullable Double tolerance;

  public boolean wanted() {
    return wanted;
  }

  public void check() {
    if (!wanted && tolerance != null) {
      throw new UsageException("--tolerance needs --holdout.");
    }
  }

  /** Each strategy's score, by its name. */
  public Map<String, Holdout> score(
      Runs runs, MatchOptions matching, Fusion.Builder fusion, SelectionOptions selection) {
    Holdout.Builder holdout =
        Holdout.builder()
            .base(matching.base())
            .minDurationNs(selection.minDurationNs())
            .window(selection.window.get());
    if (tolerance != null) {
      holdout.tolerancePercent(tolerance);
    }
    matching
        .anchor()
        .ifPresent(
            name -> {
              if (name.equalsIgnoreCase("none")) {
                holdout.noAnchor();
              } else {
                holdout.anchor(name);
              }
            });
    // A strategy that matches little gets a low score here, and must not end the command.
    fusion.base(1).minMatchPercent(0);
    Map<String, Holdout> scores = new LinkedHashMap<>();
    for (Strategy strategy : matching.strategy().map(List::of).orElse(List.of(Strategy.values()))) {
      scores.put(
          strategy.name().toLowerCase(Locale.ROOT),
          holdout.score(runs, fusion.strategy(strategy).build()::fuse));
    }
    return scores;
  }
}
