package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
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
  private static final long LEAST_SUSPECT = WRAP / 2;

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

  /** Makes a thread's impossible reads missing. Its values must be deltas by now. */
  void remove(ThreadId thread, ThreadEvents events) {
    if (!hasSuspects(events.values)) {
      return;
    }
    Finding[] findings = new Finding[counters.size()];
    // A trace may be cut, so nothing is known of the time that the first read covers.
    double previousRead = Double.NEGATIVE_INFINITY;
    double latestRead = Double.NEGATIVE_INFINITY;
    for (int event = 0; event < events.size; event++) {
      if (events.shape[event].readsCounters) {
        double now = (double) events.time[event];
        previousRead = now > latestRead ? latestRead : previousRead;
        latestRead = now;
        if (events.firstValue[event] >= 0) {
          check(events, event, now - previousRead, findings);
        }
      }
    }
    List<Finding> ofThread = Arrays.stream(findings).filter(Objects::nonNull).toList();
    if (!ofThread.isEmpty()) {
      found.put(thread, ofThread);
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

  private static boolean hasSuspects(long[] values) {
    for (long value : values) {
      if (value >= LEAST_SUSPECT) {
        return true;
      }
    }
    return false;
  }

  private void check(ThreadEvents events, int event, double elapsedNs, Finding[] findings) {
    int[] read = events.shape[event].counters;
    int first = events.firstValue[event];
    long executed = 0;
    for (int i = 0; i < read.length; i++) {
      executed = instructions >= 0 && read[i] == instructions ? events.values[first + i] : executed;
    }
    for (int i = 0; i < read.length; i++) {
      long value = events.values[first + i];
      if (value >= LEAST_SUSPECT
          && read[i] != RecordShape.NO_COUNTER
          && isImpossible(value, limits[read[i]], elapsedNs, executed)) {
        events.values[first + i] = BurstTable.MISSING;
        Finding known = findings[read[i]];
        findings[read[i]] =
            known == null
                ? new Finding(counters.get(read[i]).name(), value, events.time[event], 1)
                : new Finding(known.counter, known.value, known.timeNs, known.reads + 1);
      }
    }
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
