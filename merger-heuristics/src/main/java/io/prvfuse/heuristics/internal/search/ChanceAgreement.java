package io.prvfuse.heuristics.internal.search;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;

/**
 * Decides how high a search's score must be, by comparing the search with its decoy: the same
 * search among the other bursts of the base itself, where no twin can be.
 */
final class ChanceAgreement {
  /** The score from which a find is believed; infinite if none is. */
  double leastScore = Double.POSITIVE_INFINITY;

  /** Of the finds that reach that score, the share that luck is expected to have made. */
  double wrongShare;

  /**
   * The most by which the finds outnumber twice the lucky ones. It ranks the windows of a pilot.
   */
  double promise;

  /**
   * Takes each burst's best score in the search and in the decoy, and sorts both.
   *
   * @param perDecoy how many candidates the search had for each one of the decoy's
   */
  ChanceAgreement(double[] scores, double[] decoys, double perDecoy) {
    DoubleArrays.quickSort(scores);
    DoubleArrays.quickSort(decoys);
    int bursts = scores.length;
    int decoyFinds = 0;
    for (int finds = 1; finds <= bursts && scores[bursts - finds] > 1; finds++) {
      double score = scores[bursts - finds];
      while (decoyFinds < bursts && decoys[bursts - 1 - decoyFinds] >= score) {
        decoyFinds++;
      }
      // The decoy may just have missed one. With few bursts there is a tighter bound: a score is a
      // likelihood ratio, and luck reaches one of s at most once in s tries.
      double lucky =
          Math.max(perDecoy * decoyFinds, Math.min(perDecoy * (decoyFinds + 1), bursts / score));
      // Luck can only mislead a burst whose twin is absent, and the finds tell how many those are.
      double withoutTwin = Math.min(1, (bursts - finds + 1) / (bursts - lucky + 1));
      promise = Math.max(promise, finds - 2 * lucky);
      if (lucky * withoutTwin <= Tuning.MOST_LUCK * finds && 2 * lucky <= bursts) {
        leastScore = score;
        wrongShare = lucky * withoutTwin / finds;
      }
    }
  }
}
