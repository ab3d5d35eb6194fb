package io.prvfuse.cli.internal.option;

import io.prvfuse.heuristics.Fusion;
import picocli.CommandLine.Option;

/** Which values of the paired bursts reach the result. */
public final class FuseOptions {
  @Option(
      names = "--only-confirmed",
      description = "Fuse only the confirmed pairs; the rest stay missing.")
  private boolean onlyConfirmed;

  @Option(
      names = "--estimate",
      description = "Estimate each value that is not confirmed, and mark it.")
  private boolean estimate;

  @Option(
      names = "--intervals",
      description =
          "Add NAME_low and NAME_high to the table: a 90%% interval for each fused value.")
  private boolean intervals;

  @Option(
      names = "--scale",
      description = "Estimate only the heads whose pair does other work, or that have none.")
  private boolean scale;

  @Option(names = "--fill", description = "Estimate only the heads that lack a value.")
  private boolean fill;

  @Option(
      names = "--keep-duplicates",
      description = "Keep each run's copy of a shared counter, as NAME@RUN.")
  private boolean keepDuplicates;

  public boolean onlyConfirmed() {
    return onlyConfirmed;
  }

  public boolean estimates() {
    return scale || fill || estimate;
  }

  public boolean intervals() {
    return intervals;
  }

  /** Whether the base's own holes get estimates, so that one trace is enough. */
  public boolean fill() {
    return fill || estimate;
  }

  /** As {@link #applyTo}, but with estimates unless an option chooses the values. */
  public Fusion.Builder applyForAnalysis(Fusion.Builder builder, int runs) {
    return applyTo(builder).estimate(estimate || (runs > 1 && !onlyConfirmed && !estimates()));
  }

  public Fusion.Builder applyTo(Fusion.Builder builder) {
    return builder
        .onlyConfirmed(onlyConfirmed)
        .scale(scale)
        .fill(fill)
        .estimate(estimate)
        .intervals(intervals)
        .keepDuplicates(keepDuplicates);
  }
}
