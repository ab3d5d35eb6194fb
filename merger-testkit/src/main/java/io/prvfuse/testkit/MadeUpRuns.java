package io.prvfuse.testkit;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Two made-up runs whose true pairs are known. Each burst carries the number of its piece of work
 * in a counter that only its own run has, so the matcher cannot see it.
 */
public final class MadeUpRuns {
  private static final List<String> LABELS = List.of("WORK_A", "WORK_B");

  private final List<TraceBuilder> traces;

  /**
   * How a merge of the two runs did, in percent of the base's numbered bursts.
   *
   * @param right those that are confirmed with the right pair
   * @param wrong those that are confirmed with another
   */
  public record Outcome(double right, double wrong) {}

  /** Two empty runs that share these counters. */
  public MadeUpRuns(String... shared) {
    traces =
        LABELS.stream()
            .map(label -> Stream.concat(Stream.of(label), Stream.of(shared)).toArray(String[]::new))
            .map(TraceBuilder::new)
            .toList();
  }

  /**
   * Adds a burst and the call that ends it.
   *
   * @param run 0 for the base, or 1
   * @param number the piece of work, from 0
   * @param counts its shared counters, of which the first also gives its duration
   */
  public void add(int run, int task, String call, int number, double... counts) {
    RankBuilder rank = rank(run, task);
    long[] values =
        LongStream.concat(LongStream.of(number + 1L), Arrays.stream(counts).mapToLong(Math::round))
            .toArray();
    rank.compute(Math.max(100, values[1] / 2), values).call(call);
  }

  /** One rank of a run, which has made its first call. */
  public RankBuilder rank(int run, int task) {
    RankBuilder rank = traces.get(run).rank(task);
    return rank.now() == 0 ? rank.call("MPI_Init") : rank;
  }

  /** Writes both traces into a folder, the base first. */
  public List<Path> write(Path folder) {
    return List.of(
        traces.get(0).write(folder.resolve("a.prv")), traces.get(1).write(folder.resolve("b.prv")));
  }

  /** Scores a merge of two such runs. */
  public static Outcome score(FusedTable fused) {
    int inBase = fused.counterIndex(LABELS.get(0));
    int inOther = fused.counterIndex(LABELS.get(1));
    double all = 0;
    int right = 0;
    int wrong = 0;
    for (ThreadId thread : fused.threads()) {
      BurstTable bursts = fused.bursts(thread);
      for (int burst = 0; burst < bursts.size(); burst++) {
        all++;
        if (bursts.status(2, burst) == Status.CONFIRMED) {
          boolean same =
              bursts.count(inBase, burst, Part.HEAD) == bursts.count(inOther, burst, Part.HEAD);
          right += same ? 1 : 0;
          wrong += same ? 0 : 1;
        }
      }
    }
    return new Outcome(100 * right / all, 100 * wrong / all);
  }
}
