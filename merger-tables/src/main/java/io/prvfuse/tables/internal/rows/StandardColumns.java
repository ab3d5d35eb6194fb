package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.ThreadId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where a row lies, the calls around it, and its counters. */
public final class StandardColumns implements ColumnMaker {
  private final List<Counter> counters;
  private final boolean withFunction;

  public StandardColumns(Run run, boolean withFunction) {
    counters = run.counters();
    this.withFunction = withFunction;
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    Stream.of("appl", "task", "thread", "burst_id").map(Column::integer).forEach(columns::add);
    columns.add(Column.text("part"));
    Stream.of("begin_ns", "end_ns", "duration_ns", "useful_ns", "region")
        .map(Column::integer)
        .forEach(columns::add);
    if (withFunction) {
      columns.add(Column.text("function"));
    }
    for (String side : List.of("prev_", "next_")) {
      columns.add(Column.text(side + "call"));
      columns.add(Column.text(side + "caller"));
      columns.add(Column.integer(side + "bytes"));
      columns.add(Column.integer(side + "partner"));
    }
    counters.forEach(counter -> columns.add(Column.integer(counter.name())));
    return columns;
  }

  @Override
  public Consumer<RowBatch> on(ThreadRows rows) {
    BurstTable spans = rows.spans();
    return batch -> {
      addPlace(rows, batch);
      if (spans instanceof RunningStates states) {
        batch.labels((span, part) -> states.function(span));
      }
      addCall(spans, Side.PREVIOUS, batch);
      addCall(spans, Side.NEXT, batch);
      IntStream.range(0, counters.size())
          .forEach(counter -> batch.counts((span, part) -> spans.count(counter, span, part)));
    };
  }

  private static void addPlace(ThreadRows rows, RowBatch batch) {
    BurstTable spans = rows.spans();
    ThreadId thread = spans.thread();
    IntStream.of(thread.application(), thread.task(), thread.thread())
        .forEach(number -> batch.counts((span, part) -> number));
    batch.counts((span, part) -> rows.burst(span) + 1L);
    batch.labels((span, part) -> rows.part(span, part) == Part.HEAD ? "head" : "tail");
    batch.counts((span, part) -> ThreadRows.beginNs(spans, span, part));
    batch.counts((span, part) -> ThreadRows.endNs(spans, span, part));
    batch.counts((span, part) -> ThreadRows.durationNs(spans, span, part));
    batch.counts(spans::usefulNs);
    batch.counts((span, part) -> spans.region(span));
  }

  private static void addCall(BurstTable spans, Side side, RowBatch batch) {
    batch.labels((span, part) -> spans.site(span, side).call());
    batch.labels((span, part) -> spans.site(span, side).caller());
    batch.counts((span, part) -> spans.bytes(span, side));
    batch.counts(
        (span, part) ->
            spans.partner(span, side) == 0 ? BurstTable.MISSING : spans.partner(span, side));
  }
}
