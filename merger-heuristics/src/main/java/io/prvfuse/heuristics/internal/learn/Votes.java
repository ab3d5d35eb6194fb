package io.prvfuse.heuristics.internal.learn;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the examples that a forest chose say of a question.
 *
 * <p>Each example votes for the counts that it would have with the question's work. A burst often
 * has a fixed part and a part that grows, so the vote follows the line through the example and the
 * next one that was chosen. Where that line is not to be trusted, the example is simply scaled. The
 * middle votes win: a site often has several kinds of burst, and the mean of all votes would give a
 * value between them that none has.
 *
 * @param counts the estimate of each counter
 * @param spreads by how much the votes on each counter differ from the estimate, on average
 * @param sizeGap the share by which the examples differ in size from the question, on average
 */
@SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
record Votes(double[] counts, double[] spreads, double sizeGap) {
  /** The share of the votes that is left out at each end. */
  private static final double TRIMMED = 0.3;

  /** A line is followed for at most this many times the distance between its two examples. */
  private static final double FARTHEST = 4;

  /** A line that is steeper than this many times the examples' rates joins two kinds of burst. */
  private static final double STEEPEST = 2;

  /** A counter that does not grow at all still has this much of a slope from its jitter. */
  private static final double FLAT = 0.001;

  static Votes of(Example question, Example[] chosen, int[] counters) {
    double[][] votes = new double[counters.length][chosen.length];
    double gaps = 0;
    for (int i = 0; i < chosen.length; i++) {
      Example example = chosen[i];
      Example partner = partner(question, chosen, i, counters);
      for (int k = 0; k < counters.length; k++) {
        int counter = counters[k];
        double slope = partner == null ? example.rate(counter) : slope(example, partner, counter);
        double count =
            (double) example.counts()[counter] + slope * (question.work() - example.work());
        votes[k][i] = Math.max(0, count);
      }
      gaps +=
          Math.abs(example.size() - question.size()) / Math.max(example.size(), question.size());
    }
    double[] counts = new double[counters.length];
    double[] spreads = new double[counters.length];
    for (int k = 0; k < counters.length; k++) {
      counts[k] = middle(votes[k]);
      for (double vote : votes[k]) {
        spreads[k] += Math.abs(vote - counts[k]) / chosen.length;
      }
    }
    return new Votes(counts, spreads, gaps / chosen.length);
  }

  private static @Nullable Example partner(
      Example question, Example[] chosen, int index, int[] counters) {
    for (int step = 1; step < chosen.length; step++) {
      Example next = chosen[(index + step) % chosen.length];
      if (next.work() != chosen[index].work()) {
        return isSoundLine(question, chosen[index], next, counters) ? next : null;
      }
    }
    return null;
  }

  private static boolean isSoundLine(Example question, Example a, Example b, int[] counters) {
    double distance =
        Math.min(Math.abs(question.work() - a.work()), Math.abs(question.work() - b.work()));
    boolean sound = distance <= FARTHEST * Math.abs(a.work() - b.work());
    for (int k = 0; sound && k < counters.length; k++) {
      double slope = slope(a, b, counters[k]);
      sound =
          slope >= -FLAT
              && slope <= FLAT + STEEPEST * Math.max(a.rate(counters[k]), b.rate(counters[k]));
    }
    return sound;
  }

  private static double slope(Example a, Example b, int counter) {
    return (double) (b.counts()[counter] - a.counts()[counter]) / (b.work() - a.work());
  }

  private static double middle(double[] votes) {
    Arrays.sort(votes);
    int trimmed = (int) (TRIMMED * votes.length);
    double sum = 0;
    for (int i = trimmed; i < votes.length - trimmed; i++) {
      sum += votes[i];
    }
    return sum / (votes.length - 2 * trimmed);
  }
}
