package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.counters.CounterKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The spelling of BSC's clustering tools, in which {@code d_} marks a dimension to cluster by and
 * {@code x_} a counter that is carried along. Their {@code Line} is the burst's line in the .prv. A
 * merge has no such line, so it holds the burst's id, which rises within a thread just the same.
 */
public final class ClusteringColumns implements ColumnGroup {
  private final List<Counter> counters;
  private final int instructions;
  private final int cycles;
  private final int firstId;

  /**
   * The columns of a run.
   *
   * @param firstId the number of the first task and thread: 1 in Paraver, and 0 in ClusteringSuite
   */
  public ClusteringColumns(Run run, int firstId) {
    this.firstId = firstId;
    counters = run.counters();
    instructions = CounterKind.INSTRUCTIONS.indexIn(counters);
    cycles = CounterKind.CYCLES.indexIn(counters);
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    Stream.of("TaskId", "ThreadId", "Begin_Time", "End_Time", "Duration", "Line")
        .map(Column::integer)
        .forEach(columns::add);
    columns.add(Column.decimal("d_IPC"));
    counters.forEach(counter -> columns.add(Column.integer("x_" + counter.name())));
    return columns;
  }

  @Override
  public BurstExtras.Filler filler(ThreadRows rows) {
    BurstTable spans = rows.spans();
    return (span, part, sink) -> {
      sink.integer(spans.thread().task() - 1L + firstId);
      sink.integer(spans.thread().thread() - 1L + firstId);
      sink.integer(ThreadRows.beginNs(spans, span, part));
      sink.integer(ThreadRows.endNs(spans, span, part));
      sink.integer(ThreadRows.durationNs(spans, span, part));
      sink.integer(rows.burst(span) + 1L);
      sink.decimal(count(spans, instructions, span, part) / count(spans, cycles, span, part));
      for (int counter = 0; counter < counters.size(); counter++) {
        ColumnGroup.writeCount(spans.count(counter, span, part), sink);
      }
    };
  }

  private static double count(BurstTable spans, int counter, int span, Part part) {
    long count = counter < 0 ? BurstTable.MISSING : spans.count(counter, span, part);
    return count == BurstTable.MISSING ? Double.NaN : (double) count;
  }
}
