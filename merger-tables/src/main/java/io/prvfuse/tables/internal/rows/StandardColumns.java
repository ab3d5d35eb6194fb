package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.PieceColumns;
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
    BurstColumns bursts = rows.bursts();
    return batch -> {
      addPlace(bursts, batch);
      if (rows.spans() instanceof RunningStates states) {
        batch.labels((span, part) -> states.function(span));
      }
      // A Running state has no call before it.
      addCall(bursts.calls, 0, !bursts.fromStates, batch);
      addCall(bursts.calls, 1, true, batch);
      for (int counter = 0; counter < counters.size(); counter++) {
        batch.integers(batch.sums(bursts.pieces, counter), BurstTable.MISSING);
      }
    };
  }

  private static void addPlace(BurstColumns bursts, RowBatch batch) {
    ThreadId thread = bursts.thread();
    IntStream.of(thread.application(), thread.task(), thread.thread()).forEach(batch::constant);
    PieceColumns pieces = bursts.pieces;
    long[] beginNs = batch.pick(pieces.beginNs, batch.firstPieces, 0);
    long[] endNs = batch.pick(pieces.endNs, batch.endPieces, -1);
    long[] ids = new long[batch.size];
    long[] parts = new long[batch.size];
    long[] durationNs = new long[batch.size];
    long[] usefulNs = new long[batch.size];
    for (int row = 0; row < batch.size; row++) {
      ids[row] = batch.bursts[row] + 1L;
      parts[row] = batch.burstParts[row] == Part.HEAD ? 0 : 1;
      durationNs[row] = endNs[row] - beginNs[row];
      usefulNs[row] = pieces.usefulNs(batch.firstPieces[row], batch.endPieces[row]);
    }
    batch.integers(ids, BurstTable.MISSING);
    batch.labels(parts, 2, part -> part == 0 ? "head" : "tail");
    Stream.of(beginNs, endNs, durationNs, usefulNs, batch.pick(bursts.region, batch.bursts, 0))
        .forEach(values -> batch.integers(values, BurstTable.MISSING));
  }

  /** Adds the call that lies some places after the one before each row's burst. */
  private static void addCall(CallColumns calls, int after, boolean named, RowBatch batch) {
    List<Site> sites = calls.sites;
    long[] site = batch.pick(calls.site, batch.bursts, after);
    batch.labels(site, sites.size(), key -> named ? sites.get(key).call() : "");
    batch.labels(site, sites.size(), key -> named ? sites.get(key).caller() : "");
    batch.integers(batch.pick(calls.traffic().bytes, batch.bursts, after), BurstTable.MISSING);
    batch.integers(batch.pick(calls.traffic().partner, batch.bursts, after), 0);
  }
}
