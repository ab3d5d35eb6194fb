package io.prvfuse.cli.internal.option;

import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How bursts are paired. An option that is not given keeps the library's default. */
public final class MatchOptions {
  @Option(
      names = "--base",
      paramLabel = "N",
      description = "The run that gives the timeline, counted from 1 (default: 1).")
  private int base = 1;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description =
          "auto (default); paper, the published method; or one of its stages: direct, pattern,"
              + " structural.")
  private @Nullable Strategy strategy;

  @Option(
      names = "--weights",
      paramLabel = "T,S,P",
      description =
          "The structural stage's weights of time, size and partner (default: 0.6,0.2,0.2).")
  private @Nullable String weights;

  @Option(
      names = "--threshold",
      paramLabel = "SCORE",
      description = "The structural stage accepts pairs that score below this (default: 0.3).")
  private @Nullable Double threshold;

  @Option(
      names = "--anchor",
      paramLabel = "NAME|none",
      description = "The one shared counter that checks the pairs (default: all that repeat).")
  private @Nullable String anchor;

  @Option(
      names = "--min-match",
      paramLabel = "PERCENT",
      description =
          "Exit with 3 if less of the shorter run's compute time is matched (default: 50).")
  private @Nullable String minMatch;

  /** The base's number, from 1. */
  public int base() {
    return base;
  }

  /** The strategy, if the user chose one. */
  Optional<Strategy> strategy() {
    return Optional.ofNullable(strategy);
  }

  /** The counter's name or "none", if the user chose an anchor. */
  public Optional<String> anchor() {
    return Optional.ofNullable(anchor).map(String::strip);
  }

  /** A builder with these options. Call it before reading, so that a mistake costs no time. */
  public Fusion.Builder builder(int traceCount) {
    if (base < 1 || base > traceCount) {
      throw new UsageException(
          "--base must be from 1 to " + traceCount + ", the number of traces.");
    }
    Fusion.Builder builder = Fusion.builder().base(base);
    strategy().ifPresent(builder::strategy);
    set("--weights", weights, text -> setWeights(builder, text));
    set("--threshold", threshold, builder::threshold);
    set("--min-match", minMatch, text -> builder.minMatchPercent(number(text.replace("%", ""))));
    set("--anchor", anchor, name -> setAnchor(builder, name.strip()));
    return builder;
  }

  private static <T> void set(String option, @Nullable T value, Consumer<T> setter) {
    try {
      if (value != null) {
        setter.accept(value);
      }
    } catch (IllegalArgumentException refused) {
      throw new UsageException(
          "invalid value for option '" + option + "': " + refused.getMessage() + ".");
    }
  }

  private static void setAnchor(Fusion.Builder builder, String name) {
    if (name.equalsIgnoreCase("none")) {
      builder.noAnchor();
    } else {
      builder.anchor(name);
    }
  }

  private static void setWeights(Fusion.Builder builder, String text) {
    String[] parts = text.split(",", -1);
    if (parts.length != 3) {
      throw new IllegalArgumentException("'" + text + "' is not three numbers such as 0.6,0.2,0.2");
    }
    builder.weights(number(parts[0]), number(parts[1]), number(parts[2]));
  }

  private static double number(String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("'" + text + "' is not a number such as 12.5", e);
    }
  }
}
