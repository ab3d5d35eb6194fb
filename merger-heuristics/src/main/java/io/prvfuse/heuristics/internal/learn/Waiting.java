package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.training.Example;
import java.util.Arrays;
import java.util.List;

/**
 * What waiting counts at a site that polls. A trace does not mark every failed poll, so a head
 * there may differ from its pair only in how long it waited. Waiting has loads and branches but no
 * flops, for example, and scaling the pair would get each of them wrong.
 */
final class Waiting {
  /** Much smaller heads are mostly overhead, and say nothing of what a large one can count. */
  private static final double SMALLEST_SHARE = 0.25;

  private final List<Example> heads;
  private final int[] counters;
  private final double[] rates;

  /** The site's tails, of which there must be some, show what waiting counts. */
  Waiting(List<Example> heads, List<Example> tails, int[] counters) {
    this.heads = heads;
    this.counters = counters;
    double work = tails.stream().mapToDouble(Example::work).sum();
    rates =
        Arrays.stream(counters)
            .mapToDouble(
                counter ->
                    tails.stream().mapToDouble(tail -> (double) tail.counts()[counter]).sum()
                        / work)
            .toArray();
  }

  /**
   * The question's counts if it did its pair's work and waited for another time. The result is
   * empty if that would give a rate that no mixture of waiting and the site's own heads has.
   */
  double[] explain(Example question, Example pair) {
    double[] counts = new double[counters.length];
    for (int k = 0; k < counters.length; k++) {
      counts[k] = (double) pair.counts()[counters[k]] + (question.work() - pair.work()) * rates[k];
      if (!isPossible(counts[k] / question.work(), k, question.size())) {
        return new double[0];
      }
    }
    return counts;
  }

  private boolean isPossible(double rate, int k, double size) {
    int counter = counters[k];
    boolean lower = rates[k] <= rate;
    boolean higher = rates[k] >= rate;
    for (int i = 0; i < heads.size() && !(lower && higher); i++) {
      Example head = heads.get(i);
      if (head.size() >= SMALLEST_SHARE * size) {
        lower |= head.rate(counter) <= rate;
        higher |= head.rate(counter) >= rate;
      }
    }
    return lower && higher;
  }
}
