package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.Counter;
import io.prvfuse.api.ThreadId;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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

  /**
   * The most that a kind of counter can count.
   *
   * @param perNanosecond about twice what a wide core does at 6 GHz
   */
  private record Limit(Pattern names, double perNanosecond, double perInstruction) {
    static Limit of(String names, double perNanosecond, double perInstruction) {
      return new Limit(Pattern.compile(names), perNanosecond, perInstruction);
    }
  }

  private static final double NO_LIMIT = Double.POSITIVE_INFINITY;
  private static final Limit NONE = Limit.of(".*:::.*", NO_LIMIT, NO_LIMIT);

  // The first that fits counts. PAPI's other components, such as rapl:::, do not count a core's
  // events. Some processors count floating-point operations where a preset says instructions.
  private static final List<Limit> LIMITS =
      List.of(
          NONE,
          Limit.of("PAPI_(LD_INS|SR_INS|BR_\\w+|L\\d_([DIT]CM|LDM|STM)|TLB_[DI]M)", 50, 1),
          Limit.of("PAPI_(TOT|REF)_CYC", 12, NO_LIMIT),
          Limit.of("PAPI_TOT_INS", 100, NO_LIMIT),
          Limit.of("PAPI_\\w+_(INS|OPS)|PAPI_VEC_[SD]P", 1000, 128),
          Limit.of(".*", 1000, NO_LIMIT));

  /** The first impossible read of one counter on one thread, and how many there are. */
  private record Finding(String counter, long value, long timeNs, long reads) {}

  private final List<Counter> counters;
  private final Limit[] limits;
  private final int instructions;
  private final NavigableMap<ThreadId, List<Finding>> found = new ConcurrentSkipListMap<>();

  /**
   * Checks the counters that a trace recorded itself. Those that a merge added were counted in
   * another run's time, and were checked there.
   */
  ImpossibleCounts(List<Counter> counters, Predicate<String> isOwn) {
    this.counters = counters;
    List<String> names = counters.stream().map(Counter::name).toList();
    limits =
        names.stream().map(name -> isOwn.test(name) ? limit(name) : NONE).toArray(Limit[]::new);
    instructions = names.indexOf("PAPI_TOT_INS");
  }

  private static Limit limit(String counter) {
    return LIMITS.stream()
        .filter(limit -> limit.names.matcher(counter).matches())
        .findFirst()
        .orElse(NONE);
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
      double elapsedNs = previousNs == UNKNOWN_TIME ? NO_LIMIT : (double) (nowNs - previousNs);
      if (!isImpossible(value, limits[read[i]], elapsedNs, executed)) {
        return true;
      }
      findings.merge(
          read[i],
          new Finding(counters.get(read[i]).name(), value, nowNs, 1),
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
  private static boolean isImpossible(long value, Limit limit, double elapsedNs, long executed) {
    double most = executed > 0 ? limit.perInstruction * (double) executed : NO_LIMIT;
    return (double) value > limit.perNanosecond * elapsedNs
        || ((double) value > most && (double) (value % WRAP) <= most);
  }
}
