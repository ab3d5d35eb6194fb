package io.prvfuse.report.internal.tally;

import io.prvfuse.api.Amount;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.internal.visit.Merge;
import java.util.List;

/** Counts the bursts that a merge's summary does not count. */
public final class BurstTally {
  private BurstTally() {}

  /**
   * The base's bursts by their status for one run, in the order of the status codes. The list is
   * empty if the run has no statuses, as is usual for the base itself.
   */
  public static List<Amount> byStatus(FusedTable fused, int run) {
    return ((Merge) fused).byStatus(run);
  }
}
