package io.prvfuse.heuristics.internal.pairs;

import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Unpacks one run's threads for pairs that cross threads, and keeps those that were used last. */
public final class SourceThreads {
  private static final long BYTES_PER_PIECE = 64;

  private final Run run;
  private final long budgetBytes;
  private final Map<Integer, BurstColumns> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
  private long heldBytes;

  public SourceThreads(Run run, long budgetBytes) {
    this.run = run;
    this.budgetBytes = budgetBytes;
  }

  /** The bursts of an index into the run's threads. */
  public BurstColumns get(int thread) {
    BurstColumns table = find(thread);
    if (table == null) {
      table = BurstColumns.of(run, run.threads().get(thread));
      keep(thread, table);
    }
    return table;
  }

  boolean isLarge(BurstColumns table) {
    return bytes(table) > 2 * budgetBytes;
  }

  private synchronized @Nullable BurstColumns find(int thread) {
    return byLastUse.get(thread);
  }

  private synchronized void keep(int thread, BurstColumns table) {
    if (byLastUse.putIfAbsent(thread, table) == null) {
      heldBytes += bytes(table);
    }
    Iterator<BurstColumns> oldestFirst = byLastUse.values().iterator();
    while (heldBytes > budgetBytes && byLastUse.size() > 1) {
      heldBytes -= bytes(oldestFirst.next());
      oldestFirst.remove();
    }
  }

  private static long bytes(BurstColumns table) {
    return table.pieces.size * (BYTES_PER_PIECE + (long) Long.BYTES * table.pieces.counts.length);
  }
}
