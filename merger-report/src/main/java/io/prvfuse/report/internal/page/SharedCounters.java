package io.prvfuse.report.internal.page;

import io.prvfuse.analysis.Agreement;
import io.prvfuse.analysis.Noise;
import io.prvfuse.analysis.Validation;
import java.util.Comparator;
import java.util.List;

/** How the runs agree on the counters that they share, and how noisy those and the time are. */
record SharedCounters(List<Shared> shared, List<NoiseLevel> noise, List<String> leftOut) {
  private static final int MOST_SQUARES = 24_000;

  /**
   * One counter's line of the validation table, and its plots.
   *
   * @param squares three numbers each: the centre's two coordinates and the bursts
   */
  record Shared(
      String name,
      List<Integer> runs,
      long bursts,
      double correlation,
      double meanAbsoluteError,
      double relativeDifference,
      double percentWithin30,
      double timePercentWithin30,
      List<Agreement.Bar> differences,
      List<List<Float>> squares) {}

  /** The noise class of a counter or of the time, and the figure behind it. */
  record NoiseLevel(String name, double p90Percent, String noiseClass) {}

  static SharedCounters of(Validation validation, Noise noise, List<String> leftOut) {
    int squaresEach = MOST_SQUARES / Math.max(1, validation.counters().size());
    return new SharedCounters(
        validation.counters().stream().map(counter -> shared(counter, squaresEach)).toList(),
        noise.levels().stream()
            .map(
                level ->
                    new NoiseLevel(
                        level.counter(),
                        level.spread().p90Percent(),
                        level.spread().noiseClass().label()))
            .toList(),
        leftOut);
  }

  private static Shared shared(Agreement counter, int mostSquares) {
    return new Shared(
        counter.counter(),
        counter.runs(),
        counter.bursts(),
        counter.correlation(),
        counter.meanAbsoluteError(),
        counter.relativeDifference(),
        counter.percentWithin30(),
        counter.timePercentWithin30(),
        counter.differences(),
        counter.scatter().stream()
            .sorted(Comparator.comparingLong(square -> -square.bursts()))
            .limit(mostSquares)
            .map(
                square ->
                    List.of(
                        (float) square.reference(),
                        (float) square.others(),
                        (float) square.bursts()))
            .toList());
  }
}
