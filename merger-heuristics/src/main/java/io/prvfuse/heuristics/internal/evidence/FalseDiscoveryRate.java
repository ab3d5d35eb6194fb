package io.prvfuse.heuristics.internal.evidence;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;

/**
 * The one measure of luck, a target-decoy estimate. Decoys are pairs that cannot be right, so the
 * share of them that reaches a score is what luck gives, however the site's values are spread. Luck
 * can only mislead a head whose pair is wrong, and the targets that miss tell how many those are.
 *
 * @param leastScore the score from which a pair is believed; infinite if none is
 * @param rate of the pairs that reach that score, the share that luck is expected to have made
 * @param netFinds the most by which the pairs above any score outnumber twice the lucky ones
 */
public record FalseDiscoveryRate(double leastScore, double rate, double netFinds) {
  /** The score of a pair that does other work. */
  public static final double MISS = 0;

  /**
   * Takes likelihood ratios, and sorts both lists.
   *
   * @param decoyWeight how many targets one decoy stands for
   * @param most the highest rate to accept
   */
  public static FalseDiscoveryRate of(
      DoubleArrayList targets, DoubleArrayList decoys, double decoyWeight, double most) {
    double[] scores = sorted(targets);
    double[] byLuck = sorted(decoys);
    int all = targets.size();
    double leastScore = Double.POSITIVE_INFINITY;
    double rate = 0;
    double netFinds = 0;
    int luckyDecoys = 0;
    for (int finds = 1; finds <= all && scores[all - finds] > MISS; finds++) {
      double score = scores[all - finds];
      while (luckyDecoys < decoys.size() && byLuck[decoys.size() - 1 - luckyDecoys] >= score) {
        luckyDecoys++;
      }
      // The decoys may just have missed one, so half a one is added. With few heads there is a
      // tighter bound, since luck reaches a likelihood ratio of s at most once in s tries.
      double seen = decoyWeight * luckyDecoys;
      double lucky = Math.min(all, Math.max(seen, Math.min(seen + decoyWeight / 2, all / score)));
      double wrongShare = Math.min(1, (all - finds) / (all - lucky + 1));
      netFinds = Math.max(netFinds, finds - 2 * lucky);
      if (lucky * wrongShare <= most * finds && 2 * lucky <= all) {
        leastScore = score;
        rate = lucky * wrongShare / finds;
      }
    }
    return new FalseDiscoveryRate(leastScore, rate, netFinds);
  }

  private static double[] sorted(DoubleArrayList values) {
    DoubleArrays.quickSort(values.elements(), 0, values.size());
    return values.elements();
  }
}
