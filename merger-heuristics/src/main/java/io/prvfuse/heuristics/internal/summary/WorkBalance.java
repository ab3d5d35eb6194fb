package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import java.util.Arrays;

/**
 * Tells a load balancer from another input. A balancer moves work between threads, so in each
 * period of the run their gains and losses cancel out. With another input they add up as chance has
 * it, even where the totals happen to be equal.
 */
final class WorkBalance {
  private static final int PERIODS = 32;

  /** The runs' totals may differ by this share, since waiting is counted too. */
  private static final double SAME_TOTAL = 0.01;

  /** Independent gains and losses leave about 0.8 of their standard deviation. */
  private static final double CANCELLED = 0.5;

  private double baseWork;
  private double otherWork;
  private double gainsAndLosses;

  /** For each period, the sum of the threads' gains and of their squares; empty if none differs. */
  private double[] net = {};

  private double[] squares = {};

  /** Measures one thread by its anchor, which has the given index in each run. */
  static WorkBalance of(
      BurstColumns base, int inBase, PairedThread paired, int inOther, long durationNs) {
    WorkBalance balance = new WorkBalance();
    balance.baseWork = total(base, inBase);
    balance.otherWork = total(paired.sameThread(), inOther);
    paired.forEachSource(
        (source, bursts) -> {
          for (int i = 0; i < bursts.size(); i++) {
            int burst = bursts.getInt(i);
            if (paired.pairs.verdict[burst] == Status.DIFFERS.code()) {
              long ours = base.count(inBase, burst, Part.HEAD);
              long theirs = source.count(inOther, paired.pairs.sourceBurst[burst], Part.HEAD);
              int period = (int) ((double) base.beginNs(burst) / (durationNs + 1.0) * PERIODS);
              balance.widen();
              balance.net[period] += Math.min(ours, theirs) < 0 ? 0 : (double) (theirs - ours);
            }
          }
        });
    Arrays.setAll(balance.squares, period -> balance.net[period] * balance.net[period]);
    balance.gainsAndLosses = Arrays.stream(balance.net).map(Math::abs).sum();
    return balance;
  }

  void addAll(WorkBalance more) {
    baseWork += more.baseWork;
    otherWork += more.otherWork;
    gainsAndLosses += more.gainsAndLosses;
    for (int period = 0; period < more.net.length; period++) {
      widen();
      net[period] += more.net[period];
      squares[period] += more.squares[period];
    }
  }

  /** By what share the runs' totals differ. */
  double totalDifference() {
    return baseWork == 0 ? 0 : Math.abs(otherWork - baseWork) / baseWork;
  }

  /** The share of the work that other threads did in the other run; 0 unless the sums are kept. */
  double movedShare() {
    double uncancelled = Arrays.stream(net).map(Math::abs).sum();
    boolean kept =
        totalDifference() <= SAME_TOTAL
            && uncancelled < CANCELLED * Arrays.stream(squares).map(Math::sqrt).sum();
    return kept ? (gainsAndLosses - uncancelled) / 2 / baseWork : 0;
  }

  private void widen() {
    if (net.length == 0) {
      net = new double[PERIODS];
      squares = new double[PERIODS];
    }
  }

  private static double total(BurstColumns bursts, int counter) {
    double sum = 0;
    for (long count : ThreadColumns.headCounts(bursts, counter)) {
      sum += (double) Math.max(0, count);
    }
    return sum;
  }
}
