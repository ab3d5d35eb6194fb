package io.prvfuse.api.internal.visit;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.List;

/** What every {@link FusedTable} offers to the other modules. */
public interface Merge {
  /** The inside of a merge. */
  static Merge of(FusedTable fused) {
    if (fused instanceof Merge merge) {
      return merge;
    }
    throw new IllegalArgumentException(
        "the merge of " + fused.path() + " was not made by prvfuse; use one that Fusion gave");
  }

  /** Finishes a walk. A merge that is not matched yet offers it each thread as it matches it. */
  void complete(Walk walk);

  /** See {@link #sample(Run, ThreadId)}. */
  BurstTable sample(ThreadId thread);

  /**
   * A thread for what must be learnt before a visit. Unlike {@link Run#bursts}, this does not make
   * a merge match all its threads, so work that moved to another thread may lack its pair.
   */
  static BurstTable sample(Run run, ThreadId thread) {
    return run instanceof Merge merge ? merge.sample(thread) : BurstColumns.of(run, thread);
  }

  /**
   * A merge with the same pairs that also estimates, or this one if its options choose the values.
   * It needs no closing, and is usable while this one is.
   */
  FusedTable withEstimates();

  /**
   * The base's bursts by their status for one run, in the order of the status codes. The list is
   * empty if the run has no statuses, as is usual for the base itself.
   */
  List<Amount> byStatus(int run);
}
