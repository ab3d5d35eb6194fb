package io.prvfuse.heuristics.internal.pairs;

import java.util.List;
import java.util.Map;

/**
 * What the matcher learnt about one thread, beside its pairs.
 *
 * @param checking the counters that checked the pairs, the anchor first
 * @param noisy the counters of work that gave way to one that repeats better
 * @param broken the counters that are wrong throughout one run
 * @param objectedNs by counter, the compute time in which it differs although the anchor agrees
 * @param doubtfulNs how much of the confirmed compute time is expected to have a wrong pair
 */
public record ThreadFindings(
    List<String> checking,
    List<String> noisy,
    List<String> broken,
    Map<String, Long> objectedNs,
    double doubtfulNs) {
  static final ThreadFindings NONE =
      new ThreadFindings(List.of(), List.of(), List.of(), Map.of(), 0);

  /** The same with the doubt of some more pairs. */
  public ThreadFindings plusDoubt(double moreNs) {
    return new ThreadFindings(checking, noisy, broken, objectedNs, doubtfulNs + moreNs);
  }
}
