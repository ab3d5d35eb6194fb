package io.prvfuse.report.internal.tally;

import io.prvfuse.api.Amount;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.Parallel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts the bursts that a merge's summary does not count. */
public final class BurstTally {
  private BurstTally() {}

  /**
   * The base's bursts by their status for one run, in the order of the status codes. The list is
   * empty if the run has no statuses, as is usual for the base itself.
   */
  public static List<Amount> byStatus(FusedTable fused, int run) {
    for (RunSummary matched : fused.summary().runs()) {
      if (matched.run() == run) {
        return Stream.of(Status.values()).map(matched::withStatus).toList();
      }
    }
    return fused.provenance().orElseThrow().statusRuns().contains(run)
        ? count(fused, run)
        : List.of();
  }

  private static List<Amount> count(Run run, int statusRun) {
    int groups = Status.values().length;
    long[] counts = new long[groups];
    long[] computeNs = new long[groups];
    Parallel.inOrder(
        run.threads().size(),
        run.workspace().threads(),
        thread -> run.bursts(run.threads().get(thread)),
        bursts -> {
          for (int burst = 0; burst < bursts.size(); burst++) {
            int group = bursts.status(statusRun, burst).code() - 1;
            counts[group]++;
            computeNs[group] += bursts.usefulNs(burst, Part.HEAD);
          }
        });
    return IntStream.range(0, groups).mapToObj(i -> new Amount(counts[i], computeNs[i])).toList();
  }
}
