package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.ThreadWalk;
import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The efficiencies of the POP model that one trace allows, as fractions. They compare the threads'
 * compute time with the time from the run's first burst to its last, so MPI's start and end do not
 * count. Waiting in a loop of polls is no compute time. A figure is NaN if nothing computes.
 */
public final class Efficiency {
  private final Amount total;
  private final double meanNs;
  private final double longestNs;
  private final double elapsedNs;

  private record ThreadTime(Amount amount, long beginNs, long endNs) {}

  private Efficiency(List<ThreadTime> threads) {
    LongSummaryStatistics computeNs =
        threads.stream().mapToLong(thread -> thread.amount().computeNs()).summaryStatistics();
    total = threads.stream().map(ThreadTime::amount).reduce(Amount.ZERO, Amount::plus);
    meanNs = computeNs.getAverage();
    longestNs = computeNs.getSum() == 0 ? Double.NaN : (double) computeNs.getMax();
    elapsedNs =
        (double)
            (threads.stream().mapToLong(ThreadTime::endNs).max().orElse(0)
                - threads.stream().mapToLong(ThreadTime::beginNs).min().orElse(0));
  }

  /** Measures a run in one pass. Threads that have no burst are left out. */
  public static Efficiency of(Run run) {
    List<ThreadTime> threads = new ArrayList<>();
    ThreadWalk.byThread(
        run,
        "adding up",
        thread -> timeOf(run.bursts(thread)),
        time -> time.ifPresent(threads::add));
    return new Efficiency(threads);
  }

  /** All the run's bursts and their compute time. */
  public Amount total() {
    return total;
  }

  /** The threads' mean compute time over the longest. */
  public double loadBalance() {
    return meanNs / longestNs;
  }

  /** The longest compute time over the elapsed time. */
  public double communication() {
    return longestNs / elapsedNs;
  }

  /** The mean compute time over the elapsed time, which is the product of the other two. */
  public double parallel() {
    return loadBalance() * communication();
  }

  private static Optional<ThreadTime> timeOf(BurstTable bursts) {
    if (bursts.size() == 0) {
      return Optional.empty();
    }
    long computeNs =
        IntStream.range(0, bursts.size())
            .mapToLong(burst -> bursts.usefulNs(burst, Part.HEAD))
            .sum();
    return Optional.of(
        new ThreadTime(
            new Amount(bursts.size(), computeNs),
            bursts.beginNs(0),
            bursts.endNs(bursts.size() - 1)));
  }
}
