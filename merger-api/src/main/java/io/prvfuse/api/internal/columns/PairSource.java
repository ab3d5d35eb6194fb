package io.prvfuse.api.internal.columns;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.ThreadId;
import java.util.function.IntFunction;

/** A merge that can give a thread's pairs without the work of fusing its values. */
public interface PairSource {
  /** A thread's bursts in the base, and their pairs by the number of the other run. */
  record Pairs(BurstTable base, IntFunction<Pairing> inRun) {}

  /** The pairs of one of the merge's threads. */
  Pairs pairs(ThreadId thread);

  /** The pairs of a thread. Every merge is a source of them. */
  static Pairs of(FusedTable fused, ThreadId thread) {
    return ((PairSource) fused).pairs(thread);
  }
}
