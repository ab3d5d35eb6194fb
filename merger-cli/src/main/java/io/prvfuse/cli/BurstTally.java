package io.prvfuse.cli;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts bursts and their compute time, for summaries. */
final class BurstTally {
  private BurstTally() {}

  static Amount all(Run run) {
    return count(run, bursts -> burst -> true);
  }

  /** The bursts where a hole in the base's own counters was filled with an estimate. */
  static Amount estimatedInBase(FusedTable fused) {
    int base = fused.summary().baseRun();
    if (fused.provenance().filter(merge -> merge.statusRuns().contains(base)).isEmpty()) {
      return Amount.ZERO;
    }
    return count(fused, bursts -> burst -> bursts.status(base, burst) == Status.ESTIMATED);
  }

  private static Amount count(Run run, Function<BurstTable, IntPredicate> wanted) {
    List<ThreadId> threads = run.threads();
    Amount[] amounts = new Amount[threads.size()];
    Parallel.forEach(
        threads.size(),
        run.workspace().threads(),
        index -> {
          BurstTable bursts = run.bursts(threads.get(index));
          var times =
              IntStream.range(0, bursts.size())
                  .filter(wanted.apply(bursts))
                  .mapToLong(burst -> bursts.usefulNs(burst, Part.HEAD))
                  .summaryStatistics();
          amounts[index] = new Amount(times.getCount(), times.getSum());
        });
    return Stream.of(amounts).reduce(Amount.ZERO, Amount::plus);
  }
}
