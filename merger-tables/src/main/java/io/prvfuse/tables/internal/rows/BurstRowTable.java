package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.tables.internal.cells.CellTable;
import io.prvfuse.tables.internal.cells.Cells;
import io.prvfuse.tables.internal.cells.ThreadTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The burst table, with a block for each thread. */
public final class BurstRowTable implements ThreadTable, CellTable {
  private static final Part[] PARTS = Part.values();
  private static final int SMALL_BATCH = 1024;

  private final Run run;
  private final List<ThreadId> threads;
  private final List<ColumnMaker> groups;
  private final List<Column> columns;
  private final RowChoice choice;
  private final String missingInCsv;

  public BurstRowTable(
      Run run,
      List<ThreadId> threads,
      List<ColumnMaker> groups,
      RowChoice choice,
      String missingInCsv) {
    this.run = run;
    this.threads = threads;
    this.groups = groups;
    this.choice = choice;
    this.missingInCsv = missingInCsv;
    columns = uniquelyNamed(groups.stream().flatMap(group -> group.columns().stream()).toList());
  }

  // Names come from users' files and may clash, but JSON and Parquet need them to be unique.
  public static List<Column> uniquelyNamed(List<Column> columns) {
    Set<String> taken = new HashSet<>();
    List<Column> unique = new ArrayList<>();
    for (Column column : columns) {
      String name = column.name();
      for (int copy = 2; !taken.add(name); copy++) {
        name = column.name() + "#" + copy;
      }
      unique.add(new Column(name, column.type()));
    }
    return List.copyOf(unique);
  }

  public String missingInCsv() {
    return missingInCsv;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public int blocks() {
    return threads.size();
  }

  @Override
  public Run run() {
    return run;
  }

  @Override
  public int[] blocksOf(ThreadId thread) {
    return IntStream.of(Collections.binarySearch(threads, thread))
        .filter(block -> block >= 0)
        .toArray();
  }

  @Override
  public void cells(int block, Consumer<Cells> consumer) {
    cells(block, BurstColumns.of(run, threads.get(block)), consumer);
  }

  @Override
  public void cells(int block, BurstTable bursts, Consumer<Cells> consumer) {
    cells(bursts, Cells.mostRows(this), consumer);
  }

  @Override
  public void cellsInSmallBatches(int block, Consumer<Cells> consumer) {
    cells(
        BurstColumns.of(run, threads.get(block)),
        Math.min(Cells.mostRows(this), SMALL_BATCH),
        consumer);
  }

  private void cells(BurstTable bursts, int mostRows, Consumer<Cells> consumer) {
    ThreadRows rows = ThreadRows.of(bursts, choice.pieces());
    List<Consumer<RowBatch>> makers = groups.stream().map(group -> group.on(rows)).toList();
    RowBatch batch =
        new RowBatch(rows, columns, (int) Math.min(mostRows, 2L * rows.spans().size()));
    Runnable handOver =
        () -> {
          makers.forEach(maker -> maker.accept(batch));
          consumer.accept(batch.take());
        };
    for (int span = 0; span < rows.spans().size(); span++) {
      for (Part part : PARTS) {
        if (choice.keeps(rows, span, part)) {
          batch.addRow(span, part);
          if (batch.size == mostRows) {
            handOver.run();
          }
        }
      }
    }
    handOver.run();
  }
}
