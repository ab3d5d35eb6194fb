package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Some rows of a table, held by column. */
public final class Cells {
  private static final int MOST_CELLS = 2 << 20;

  // In Parquet a column of these rows is one page, and readers expect pages of about a megabyte.
  private static final int MOST_ROWS = 1 << 17;

  private final CellColumn[] columns;
  private final int rows;

  /** Takes over the columns, which have a cell for each row. */
  public Cells(CellColumn[] columns, int rows) {
    this.columns = columns;
    this.rows = rows;
  }

  /** The number of a table's rows that are held at once. */
  public static int mostRows(Table table) {
    return Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / table.columns().size()));
  }

  /**
   * Hands over a block's rows: {@link #mostRows} at a time, and last the rest, which may be none.
   */
  public static void ofBlock(Table table, int block, Consumer<Cells> consumer) {
    if (table instanceof CellTable byColumn) {
      byColumn.cells(block, consumer);
    } else {
      collect(table, sink -> table.writeBlock(block, sink), consumer);
    }
  }

  /** The same for rows that a writer gives one by one. */
  public static void collect(Table table, Consumer<RowSink> writer, Consumer<Cells> consumer) {
    Collector collector = new Collector(table.columns(), mostRows(table), consumer);
    writer.accept(collector);
    consumer.accept(collector.take());
  }

  /** Some columns of rows that a writer gives one by one. */
  public static List<CellColumn> collect(List<Column> columns, Consumer<RowSink> writer) {
    Collector collector = new Collector(columns, Integer.MAX_VALUE, full -> {});
    writer.accept(collector);
    return List.of(collector.cells);
  }

  public int rows() {
    return rows;
  }

  public CellColumn column(int index) {
    return columns[index];
  }

  /** Gives a sink the rows as they were collected. */
  public void writeTo(RowSink sink) {
    String[][] texts =
        Stream.of(columns).map(cells -> cells.texts.decoded()).toArray(String[][]::new);
    int[] next = new int[columns.length];
    for (int row = 0; row < rows; row++) {
      for (int index = 0; index < columns.length; index++) {
        CellColumn cells = columns[index];
        if (cells.missing.get(row)) {
          sink.missing();
          continue;
        }
        long value = cells.values[next[index]++];
        switch (cells.column.type()) {
          case INTEGER -> sink.integer(value);
          case DECIMAL -> sink.decimal(Double.longBitsToDouble(value));
          case TEXT -> sink.text(texts[index][(int) value]);
        }
      }
      sink.endRow();
    }
  }

  BlockStore.Block pack(BlockStore store) {
    ByteWriter out = new ByteWriter(3 * rows * columns.length);
    out.unsigned(rows);
    Stream.of(columns).forEach(cells -> cells.pack(out));
    return out.drainTo(store);
  }

  static Cells unpack(List<Column> columns, ByteReader in) {
    int rows = (int) in.unsigned();
    return new Cells(
        columns.stream().map(column -> CellColumn.unpack(column, in)).toArray(CellColumn[]::new),
        rows);
  }

  private static final class Collector implements RowSink {
    private final List<Column> columns;
    private final int mostRows;
    private final Consumer<Cells> whenFull;
    private CellColumn[] cells = {};
    private int rows;
    private int column;

    Collector(List<Column> columns, int mostRows, Consumer<Cells> whenFull) {
      this.columns = columns;
      this.mostRows = mostRows;
      this.whenFull = whenFull;
      clear();
    }

    Cells take() {
      Cells taken = new Cells(cells, rows);
      clear();
      return taken;
    }

    private void clear() {
      cells = columns.stream().map(each -> new CellColumn(each, 0)).toArray(CellColumn[]::new);
      rows = 0;
    }

    @Override
    public void text(String value) {
      cells[column++].addText(value);
    }

    @Override
    public void integer(long value) {
      cells[column++].addInteger(value);
    }

    @Override
    public void decimal(double value) {
      if (Double.isFinite(value)) {
        cells[column++].addDecimal(value);
      } else {
        missing();
      }
    }

    @Override
    public void missing() {
      cells[column++].missing.set(rows);
    }

    @Override
    public void endRow() {
      if (column != cells.length) {
        throw new IllegalStateException(column + " cells for " + columns.size() + " columns");
      }
      column = 0;
      if (++rows == mostRows) {
        whenFull.accept(take());
      }
    }
  }
}
