package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Part;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How one thread spent the time from its first burst to its last. In Extrae's burst mode the short
 * bursts have no records, so all time that the trace does not report as MPI counts as computing, as
 * in BSC's BasicAnalysis.
 */
public final class ThreadTime {
  public final ThreadId thread;
  public final long beginNs;
  public final long endNs;

  /** Its bursts, and the useful time of their heads. */
  public final Amount recorded;

  /** The time in which it did not compute, by the MPI call or other cause. */
  public final Map<String, Long> lostNs = new HashMap<>();

  private final long[] tracingOffNs;
  private final boolean showsMpi;
  private final long headsNs;
  private final long unrecordedNs;
  // Not known unless the trace reports the time in MPI between bursts.
  private final OptionalLong mpiBeforeFirstNs;

  private ThreadTime(BurstColumns bursts, int[] kept) {
    thread = bursts.thread();
    beginNs = bursts.beginNs(kept[0]);
    endNs = bursts.endNs(kept[kept.length - 1]);
    tracingOffNs = bursts.tracingOffNs;
    recorded = new Amount(kept.length, sum(kept, burst -> bursts.usefulNs(burst, Part.HEAD)));
    long offNs = tracingOffNs(beginNs, endNs);
    long inHeadsNs = sum(kept, burst -> bursts.headEndNs(burst) - bursts.beginNs(burst));
    // A burst between two calls spans a stretch with tracing off, and a Running state does not.
    headsNs = bursts.fromStates ? inHeadsNs : Math.max(recorded.computeNs(), inHeadsNs - offNs);
    boolean reportsMpi = LongStream.of(bursts.mpiNsBefore).anyMatch(ns -> ns > 0);
    showsMpi = reportsMpi || !bursts.fromStates;
    if (reportsMpi) {
      long mpiNs = sum(kept, burst -> burst == kept[0] ? 0 : bursts.mpiNsBefore[burst]);
      mpiBeforeFirstNs = OptionalLong.of(bursts.mpiNsBefore[kept[0]]);
      unrecordedNs = Math.max(0, endNs - beginNs - offNs - headsNs - mpiNs);
      lostNs.put("MPI", mpiNs);
    } else {
      mpiBeforeFirstNs = OptionalLong.empty();
      unrecordedNs = 0;
      if (showsMpi) {
        addLosses(bursts, kept);
      }
    }
    lostNs.values().removeIf(ns -> ns <= 0);
  }

  /** Adds up the bursts that begin in a window, if there are any. */
  public static Optional<ThreadTime> of(BurstColumns bursts, TimeWindow window) {
    int[] kept =
        IntStream.range(0, bursts.size()).filter(burst -> window.contains(bursts, burst)).toArray();
    return kept.length == 0 ? Optional.empty() : Optional.of(new ThreadTime(bursts, kept));
  }

  /** Its compute time in a run whose first burst began at this time. */
  public long computeNs(long runBeginNs) {
    long leadNs = beginNs - runBeginNs - tracingOffNs(runBeginNs, beginNs);
    return recorded.computeNs()
        + unrecordedNs
        + Math.max(0, leadNs - mpiBeforeFirstNs.orElse(leadNs));
  }

  /** Its time outside MPI calls and failed polls; NaN if the trace does not show its MPI. */
  public double outsideMpiNs(long runBeginNs) {
    return showsMpi
        ? (double) (computeNs(runBeginNs) - recorded.computeNs() + headsNs)
        : Double.NaN;
  }

  /** How long its tracing was off within a span. */
  public long tracingOffNs(long fromNs, long toNs) {
    long sum = 0;
    for (int at = 0; at < tracingOffNs.length; at += 2) {
      sum += Math.max(0, Math.min(toNs, tracingOffNs[at + 1]) - Math.max(fromNs, tracingOffNs[at]));
    }
    return sum;
  }

  private void addLosses(BurstColumns bursts, int[] kept) {
    long[] inCallNs = new long[bursts.calls.sites.size()];
    for (int at = 1; at < kept.length; at++) {
      inCallNs[bursts.calls.site[kept[at]]] +=
          bursts.beginNs(kept[at]) - bursts.endNs(kept[at - 1]);
    }
    for (int site = 0; site < inCallNs.length; site++) {
      lostNs.merge(bursts.calls.sites.get(site).call(), inCallNs[site], Long::sum);
    }
    lostNs.put("failed polls", sum(kept, burst -> bursts.endNs(burst) - bursts.headEndNs(burst)));
    lostNs.put("outside MPI", headsNs - recorded.computeNs());
  }

  private static long sum(int[] bursts, IntToLongFunction nanoseconds) {
    return IntStream.of(bursts).mapToLong(nanoseconds).sum();
  }
}
