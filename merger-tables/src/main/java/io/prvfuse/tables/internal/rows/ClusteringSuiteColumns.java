package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The first and the last column that the CSV readers of BSC's ClusteringSuite insist on. */
public final class ClusteringSuiteColumns {
  private static final int UNCLASSIFIED = 0;

  private ClusteringSuiteColumns() {}

  /**
   * The row's number, from 0. The rows are counted beforehand, since threads are written in
   * parallel.
   */
  public static ColumnGroup instance(Run run, List<ThreadId> threads, RowChoice choice) {
    Run timeline = run instanceof FusedTable fused ? fused.base() : run;
    Map<ThreadId, Long> rowsBefore = new HashMap<>();
    long rows = 0;
    for (ThreadId thread : threads) {
      rowsBefore.put(thread, rows);
      rows += choice.count(timeline.bursts(thread));
    }
    return new SingleColumn(
        "# Instance",
        thread -> {
          long[] next = {Objects.requireNonNull(rowsBefore.get(thread))};
          return (span, part, sink) -> sink.integer(next[0]++);
        });
  }

  /**
   * The row's cluster, which is the suite's number for a burst that is in none yet. Its noise is 5,
   * and its cluster N is 5 + N.
   */
  public static ColumnGroup cluster() {
    return new SingleColumn(
        "ClusterID", thread -> (span, part, sink) -> sink.integer(UNCLASSIFIED));
  }

  private record SingleColumn(String name, Function<ThreadId, BurstExtras.Filler> cells)
      implements ColumnGroup {
    @Override
    public List<Column> columns() {
      return List.of(Column.integer(name));
    }

    @Override
    public BurstExtras.Filler filler(ThreadRows rows) {
      return cells.apply(rows.bursts().thread());
    }
  }
}
