package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.ThreadTime;
import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The efficiencies of the POP model that one trace allows, as fractions. They compare the threads'
 * compute time with the time from the run's first burst to its last, so MPI's start and end do not
 * count, and neither does time with tracing off. Waiting in a loop of polls is no compute time. A
 * figure is NaN if nothing computes.
 */
public final class Efficiency {
  private static final int BYTES_PER_THREAD = 2000;

  private final List<ThreadTime> threads;
  private final Amount total;
  private final long beginNs;
  private final long tracingOffNs;
  private final long elapsedNs;

  private Efficiency(List<ThreadTime> threads) {
    this.threads = threads;
    total = threads.stream().map(time -> time.recorded).reduce(Amount.ZERO, Amount::plus);
    beginNs = threads.stream().mapToLong(time -> time.beginNs).min().orElse(0);
    long endNs = threads.stream().mapToLong(time -> time.endNs).max().orElse(0);
    // Ranks switch tracing on their own, and the one that was traced longest sets the pace.
    tracingOffNs =
        masters().values().stream()
            .mapToLong(time -> time.tracingOffNs(beginNs, endNs))
            .min()
            .orElse(0);
    elapsedNs = endNs - beginNs - tracingOffNs;
  }

  /** Measures a run in one pass. Threads that have no burst are left out. */
  public static Efficiency of(Run run) {
    return of(run, TimeWindow.ALL);
  }

  /** Measures the bursts that begin in a span. A merge has the efficiencies of its base. */
  public static Efficiency of(Run run, TimeWindow window) {
    return of(Visit.of(run instanceof FusedTable fused ? fused.base() : run), window).get();
  }

  /** The same, as an output of a visit. */
  public static Supplier<Efficiency> of(Visit visit, TimeWindow window) {
    List<ThreadTime> threads = new ArrayList<>();
    return visit.joinOnBase(
        new Visit.Sink<Optional<ThreadTime>, Efficiency>() {
          @Override
          public Optional<ThreadTime> take(BurstTable bursts) {
            return ThreadTime.of((BurstColumns) bursts, window);
          }

          @Override
          public long heldBytes(Optional<ThreadTime> part) {
            return BYTES_PER_THREAD;
          }

          @Override
          public void add(Optional<ThreadTime> part) {
            part.ifPresent(threads::add);
          }

          @Override
          public Efficiency finish() {
            return new Efficiency(threads);
          }
        });
  }

  /** All the run's bursts and their compute time. */
  public Amount total() {
    return total;
  }

  /** The number of threads that have a burst. */
  public int threads() {
    return threads.size();
  }

  /** The time from the first burst to the last, without {@link #tracingOffNs}. */
  public long elapsedNs() {
    return elapsedNs;
  }

  /** The time between the first burst and the last in which tracing was off. */
  public long tracingOffNs() {
    return tracingOffNs;
  }

  /** The threads' mean compute time over the longest. */
  public double loadBalance() {
    return threads.stream().mapToLong(this::computeNs).average().orElse(0) / longestNs();
  }

  /** The longest compute time over the elapsed time. */
  public double communication() {
    return longestNs() / (double) elapsedNs;
  }

  /** The mean compute time over the elapsed time, which is the product of the other two. */
  public double parallel() {
    return loadBalance() * communication();
  }

  /**
   * MPI's factor of {@link #parallel} in a hybrid run: the share of the elapsed time in which a
   * thread's rank is outside MPI. It is NaN unless ranks make calls and have several threads.
   */
  public double mpiParallel() {
    Map<ThreadId, ThreadTime> masters = masters();
    if (masters.size() == threads.size()) {
      return Double.NaN;
    }
    return threads.stream()
            .mapToDouble(time -> masters.getOrDefault(masterOf(time), time).outsideMpiNs(beginNs))
            .average()
            .orElse(Double.NaN)
        / (double) elapsedNs;
  }

  /** The other factor of {@link #parallel} in a hybrid run, which the threads' runtime causes. */
  public double openMpParallel() {
    return parallel() / mpiParallel();
  }

  /**
   * What holds the time that {@link #communication} misses, the most first: the time that the rank
   * of the busiest thread spent in each MPI call, in "failed polls", and "outside MPI" in states
   * such as a flush or an OpenMP barrier. In burst mode it is all "MPI". It is empty if that rank
   * shows no MPI.
   */
  public Map<String, Long> lostNs() {
    Map<String, Long> sorted = new LinkedHashMap<>();
    busiest().map(time -> masters().getOrDefault(masterOf(time), time)).stream()
        .flatMap(time -> time.lostNs.entrySet().stream())
        .sorted(
            Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .forEachOrdered(cause -> sorted.put(cause.getKey(), cause.getValue()));
    return sorted;
  }

  private long computeNs(ThreadTime time) {
    return time.computeNs(beginNs);
  }

  private Optional<ThreadTime> busiest() {
    return threads.stream()
        .filter(time -> computeNs(time) > 0)
        .max(Comparator.comparingLong(this::computeNs));
  }

  private double longestNs() {
    return busiest().map(time -> (double) computeNs(time)).orElse(Double.NaN);
  }

  /** Each rank's first thread that has a burst. */
  private Map<ThreadId, ThreadTime> masters() {
    return threads.stream()
        .collect(Collectors.toMap(Efficiency::masterOf, time -> time, (first, later) -> first));
  }

  private static ThreadId masterOf(ThreadTime time) {
    return new ThreadId(time.thread.application(), time.thread.task(), 1);
  }
}
