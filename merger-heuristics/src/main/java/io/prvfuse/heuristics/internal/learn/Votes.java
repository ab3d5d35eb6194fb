package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.training.Example;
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
    double[] slopes = new double[counters.length];
    double gaps = 0;
    // The votes are walked backwards and in a circle, so the partner is always known already.
    Example partner = firstOfOtherWork(chosen, chosen[chosen.length - 1]);
    for (int i = chosen.length - 1; i >= 0; i--) {
      Example example = chosen[i];
      if (i + 1 < chosen.length && chosen[i + 1].work() != example.work()) {
        partner = chosen[i + 1];
      }
      boolean alongLine = partner != null && findLine(question, example, partner, counters, slopes);
      double extraWork = question.work() - example.work();
      double scale = question.work() / example.work();
      for (int k = 0; k < counters.length; k++) {
        double count = (double) example.counts()[counters[k]];
        votes[k][i] = alongLine ? Math.max(0, count + slopes[k] * extraWork) : count * scale;
      }
      gaps +=
          Math.abs(example.size() - question.size()) / Math.max(example.size(), question.size());
    }
    double[] counts = new double[counters.length];
    double[] spreads = new double[counters.length];
    for (int k = 0; k < counters.length; k++) {
      counts[k] = middle(votes[k]);
      for (double vote : votes[k]) {
        spreads[k] += Math.abs(vote - counts[k]);
      }
      spreads[k] /= chosen.length;
    }
    return new Votes(counts, spreads, gaps / chosen.length);
  }

  private static @Nullable Example firstOfOtherWork(Example[] chosen, Example example) {
    for (Example other : chosen) {
      if (other.work() != example.work()) {
        return other;
      }
    }
    return null;
  }

  /** Fills in each counter's slope between two examples, and tells whether to trust that line. */
  private static boolean findLine(
      Example question, Example a, Example b, int[] counters, double[] slopes) {
    double step = b.work() - a.work();
    double distance =
        Math.min(Math.abs(question.work() - a.work()), Math.abs(question.work() - b.work()));
    boolean sound = distance <= FARTHEST * Math.abs(step);
    for (int k = 0; sound && k < counters.length; k++) {
      double inA = (double) a.counts()[counters[k]];
      double inB = (double) b.counts()[counters[k]];
      slopes[k] = (inB - inA) / step;
      double excess = slopes[k] - FLAT;
      sound =
          slopes[k] >= -FLAT
              && (excess * a.work() <= STEEPEST * inA || excess * b.work() <= STEEPEST * inB);
    }
    return sound;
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
