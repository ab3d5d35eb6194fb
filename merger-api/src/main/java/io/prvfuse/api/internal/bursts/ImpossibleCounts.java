package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.Counter;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.counters.CounterKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Takes out the reads that no processor can have counted. A register that wraps around between two
 * reads makes the second one too high by 2^32 or 2^48.
 *
 * <p>Only very large values are suspected. Small ones break the same limits for harmless reasons: a
 * read counts some of its own work, and one string instruction makes many loads.
 */
final class ImpossibleCounts {
  private static final long WRAP = 1L << 32;
  static final long LEAST_SUSPECT = WRAP / 2;
  static final long UNKNOWN_TIME = -1;

  /** The first impossible read of one counter on one thread, and how many there are. */
  private record Finding(String counter, long value, long timeNs, long reads) {}

  private final List<Counter> counters;
  private final Predicate<String> isOwn;
  private final int instructions;
  private final NavigableMap<ThreadId, List<Finding>> found = new ConcurrentSkipListMap<>();

  /**
   * Checks the counters that a trace recorded itself. Those that a merge added were counted in
   * another run's time, and were checked there.
   */
  ImpossibleCounts(List<Counter> counters, Predicate<String> isOwn) {
    this.counters = counters;
    this.isOwn = isOwn;
    instructions = CounterKind.INSTRUCTIONS.indexIn(counters);
  }

  OfThread newThread(ThreadId thread) {
    return new OfThread(thread);
  }

  /** Checks the suspect reads of one thread. */
  final class OfThread {
    private final ThreadId thread;
    private final Map<Integer, Finding> findings = new TreeMap<>();

    private OfThread(ThreadId thread) {
      this.thread = thread;
    }

    /** Whether the i-th value of a read, as {@link ThreadEvents#read} takes it, is possible. */
    boolean accepts(int[] read, long[] counts, int first, int i, long previousNs, long nowNs) {
      long value = counts[first + i];
      long executed = 0;
      for (int other = 0; other < read.length; other++) {
        if (instructions >= 0 && read[other] == instructions) {
          executed = counts[first + other];
        }
      }
      double elapsedNs =
          previousNs == UNKNOWN_TIME ? Double.POSITIVE_INFINITY : (double) (nowNs - previousNs);
      String counter = counters.get(read[i]).name();
      if (!isImpossible(value, counter, elapsedNs, executed) || !isOwn.test(counter)) {
        return true;
      }
      findings.merge(
          read[i],
          new Finding(counter, value, nowNs, 1),
          (known, next) -> new Finding(known.counter, known.value, known.timeNs, known.reads + 1));
      return false;
    }

    /** Keeps the findings for the warning. A thread that is cut again replaces its own. */
    void finish() {
      if (!findings.isEmpty()) {
        found.put(thread, List.copyOf(findings.values()));
      }
    }
  }

  /** What was taken out of the threads that were unpacked so far. */
  Optional<String> warning(Path trace) {
    if (found.isEmpty()) {
      return Optional.empty();
    }
    List<Finding> all = found.values().stream().flatMap(List::stream).toList();
    long reads = all.stream().mapToLong(Finding::reads).sum();
    Finding first = all.get(0);
    return Optional.of(
        String.format(
            Locale.ROOT,
            "%s: %,d %s of %s %s more than the burst had time or instructions for, as when a counter"
                + " wraps around, and %s as missing. The first is %,d on thread %s at %,d ns.",
            trace,
            reads,
            reads == 1 ? "read" : "reads",
            all.stream().map(Finding::counter).distinct().collect(Collectors.joining(", ")),
            reads == 1 ? "is" : "are",
            reads == 1 ? "counts" : "count",
            first.value,
            found.firstKey(),
            first.timeNs));
  }

  /**
   * The instructions may be wrong themselves, so they convict only a value that a wrap explains.
   */
  private static boolean isImpossible(long value, String counter, double elapsedNs, long executed) {
    double most = CounterKind.of(counter).mostFor((double) executed);
    return (double) value > CounterKind.mostIn(counter, elapsedNs)
        || ((double) value > most && (double) (value % WRAP) <= most);
  }
}
