package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.api.internal.counters.CounterKind;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/**
 * Takes out the zeros of counters that were not counting. Where PAPI fails to start a set, as it
 * can on a worker thread, a tracer still writes a 0 for each of its counters at each read.
 *
 * <p>No work takes no instructions, loads or cycles. So pieces in a row that read nothing but
 * zeros, with such a counter among them, measured nothing if they ran for long enough together.
 */
final class StoppedCounters {
  /** Two reads in quick succession may give zeros that mean no harm. */
  private static final long LEAST_RUNNING_NS = 10_000_000;

  private static final Set<CounterKind> NEVER_ZERO =
      EnumSet.of(
          CounterKind.INSTRUCTIONS,
          CounterKind.SOME_INSTRUCTIONS,
          CounterKind.CYCLES,
          CounterKind.REFERENCE_CYCLES);

  private final BitSet neverZero = new BitSet();
  private final NavigableMap<ThreadId, Long> stoppedNs = new ConcurrentSkipListMap<>();

  /** Judges by the counters that a trace recorded itself, as {@link ImpossibleCounts} does. */
  StoppedCounters(List<Counter> counters, Predicate<String> isOwn) {
    for (int counter = 0; counter < counters.size(); counter++) {
      String name = counters.get(counter).name();
      neverZero.set(counter, isOwn.test(name) && NEVER_ZERO.contains(CounterKind.of(name)));
    }
  }

  /**
   * Makes the zeros of a thread's stopped counters missing.
   *
   * @param zeros by row, the counters of the reads that gave nothing but zeros
   */
  void remove(ThreadId thread, Int2ObjectMap<BitSet> zeros, int[] rowOfPiece, PieceColumns pieces) {
    long allNs = 0;
    for (int first = 0; first < pieces.size && !zeros.isEmpty(); first++) {
      int after = first;
      long runningNs = 0;
      while (after < pieces.size && isSuspect(zeros, rowOfPiece[after])) {
        runningNs += pieces.usefulNs[after++];
      }
      if (runningNs >= LEAST_RUNNING_NS) {
        allNs += runningNs;
        for (int piece = first; piece < after; piece++) {
          forget(zeros.get(rowOfPiece[piece]), pieces, piece);
        }
      }
      first = after;
    }
    if (allNs > 0) {
      stoppedNs.put(thread, allNs);
    }
  }

  private boolean isSuspect(Int2ObjectMap<BitSet> zeros, int row) {
    return zeros.containsKey(row) && zeros.get(row).intersects(neverZero);
  }

  /** A value that a merge filled in was added to the zero, and stays. */
  private static void forget(BitSet counters, PieceColumns pieces, int piece) {
    counters.stream()
        .filter(counter -> pieces.count(counter, piece) == 0)
        .forEach(counter -> pieces.counts[counter][piece] = BurstTable.MISSING);
  }

  /** What was taken out of the threads that were cut so far. */
  Optional<String> warning(Path trace) {
    if (stoppedNs.isEmpty()) {
      return Optional.empty();
    }
    int others = stoppedNs.size() - 1;
    return Optional.of(
        String.format(
            Locale.ROOT,
            "%s: every counter reads 0 during %,.0f ms of work on thread %s%s, so the counters were"
                + " not running, and those values count as missing. Check the tracer's messages"
                + " for a counter set that it could not start.",
            trace,
            stoppedNs.values().stream().mapToDouble(ns -> ns / 1e6).sum(),
            stoppedNs.firstKey(),
            others == 0 ? "" : " and " + others + (others == 1 ? " other" : " others")));
  }
}
