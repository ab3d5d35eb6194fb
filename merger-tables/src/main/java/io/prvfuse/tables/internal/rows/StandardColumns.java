package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where a row lies, the calls around it, and its counters. */
public final class StandardColumns implements ColumnGroup {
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
  public BurstExtras.Filler filler(ThreadRows rows) {
    BurstTable spans = rows.spans();
    int counterCount = counters.size();
    return (span, part, sink) -> {
      writePlace(rows, span, part, sink);
      if (spans instanceof RunningStates states) {
        ColumnGroup.writeLabel(states.function(span), sink);
      }
      writeCall(spans, span, Side.PREVIOUS, sink);
      writeCall(spans, span, Side.NEXT, sink);
      for (int counter = 0; counter < counterCount; counter++) {
        ColumnGroup.writeCount(spans.count(counter, span, part), sink);
      }
    };
  }

  private static void writePlace(ThreadRows rows, int span, Part part, RowSink sink) {
    BurstTable spans = rows.spans();
    ThreadId thread = spans.thread();
    sink.integer(thread.application());
    sink.integer(thread.task());
    sink.integer(thread.thread());
    sink.integer(rows.burst(span) + 1L);
    sink.text(rows.part(span, part) == Part.HEAD ? "head" : "tail");
    long begin = ThreadRows.beginNs(spans, span, part);
    long end = ThreadRows.endNs(spans, span, part);
    sink.integer(begin);
    sink.integer(end);
    sink.integer(end - begin);
    sink.integer(spans.usefulNs(span, part));
    sink.integer(spans.region(span));
  }

  private static void writeCall(BurstTable spans, int span, Side side, RowSink sink) {
    Site site = spans.site(span, side);
    ColumnGroup.writeLabel(site.call(), sink);
    ColumnGroup.writeLabel(site.caller(), sink);
    ColumnGroup.writeCount(spans.bytes(span, side), sink);
    int partner = spans.partner(span, side);
    ColumnGroup.writeCount(partner == 0 ? BurstTable.MISSING : partner, sink);
  }
}
