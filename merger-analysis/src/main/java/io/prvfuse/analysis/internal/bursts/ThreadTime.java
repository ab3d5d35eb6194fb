package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Part;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How one thread spent the time from its first burst to its last.
 *
 * @param amount its bursts, and the useful time of their heads
 * @param outsideMpiNs the heads' whole length; 0 if the thread shows no calls
 * @param lostNs the time in which it did not compute, by the MPI call or other cause
 */
public record ThreadTime(
    ThreadId thread,
    Amount amount,
    long beginNs,
    long endNs,
    long outsideMpiNs,
    Map<String, Long> lostNs) {
  private static final String POLLS = "failed polls";
  private static final String NOT_MPI = "outside MPI";

  /** Adds up the bursts that begin in a window. */
  public static ThreadTime of(BurstColumns bursts, TimeWindow window) {
    int[] kept =
        IntStream.range(0, bursts.size()).filter(b -> window.contains(bursts, b)).toArray();
    if (kept.length == 0) {
      return new ThreadTime(bursts.thread(), Amount.ZERO, 0, 0, 0, Map.of());
    }
    long computeNs = 0;
    long headsNs = 0;
    long tailsNs = 0;
    long[] inCallNs = new long[bursts.calls.sites.size()];
    for (int burst : kept) {
      computeNs += bursts.usefulNs(burst, Part.HEAD);
      headsNs += bursts.headEndNs(burst) - bursts.beginNs(burst);
      tailsNs += bursts.endNs(burst) - bursts.headEndNs(burst);
      if (burst > kept[0]) {
        inCallNs[bursts.calls.site[burst]] += bursts.beginNs(burst) - bursts.endNs(burst - 1);
      }
    }
    Map<String, Long> lostNs = new HashMap<>();
    if (!bursts.fromStates) {
      for (int site = 0; site < inCallNs.length; site++) {
        lostNs.merge(bursts.calls.sites.get(site).call(), inCallNs[site], Long::sum);
      }
      lostNs.put(POLLS, tailsNs);
      lostNs.put(NOT_MPI, headsNs - computeNs);
      lostNs.values().removeIf(ns -> ns <= 0);
    }
    return new ThreadTime(
        bursts.thread(),
        new Amount(kept.length, computeNs),
        bursts.beginNs(kept[0]),
        bursts.endNs(kept[kept.length - 1]),
        bursts.fromStates ? 0 : headsNs,
        lostNs);
  }
}
