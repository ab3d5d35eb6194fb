package io.prvfuse.api.internal;

import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table that is held in memory. */
public final class ListTable implements Table {
  private final List<Column> columns;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** A table with no rows yet. */
  public ListTable(List<Column> columns) {
    this.columns = List.copyOf(columns);
  }

  /** A table with no rows yet. */
  public static ListTable of(Column... columns) {
    return new ListTable(List.of(columns));
  }

  /** Adds a row: a number in each numeric column, anything as text, and null or NaN for missing. */
  public ListTable add(@Nullable Object... cells) {
    if (cells.length != columns.size()) {
      throw new IllegalArgumentException(cells.length + " cells for the columns " + columns);
    }
    rows.add(new ArrayList<>(Arrays.asList(cells)));
    return this;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public void writeBlock(int block, RowSink sink) {
    for (List<@Nullable Object> row : rows) {
      for (int column = 0; column < columns.size(); column++) {
        writeCell(columns.get(column).type(), row.get(column), sink);
      }
      sink.endRow();
    }
  }

  private static void writeCell(Column.Type type, @Nullable Object cell, RowSink sink) {
    if (cell == null) {
      sink.missing();
    } else if (type == Column.Type.TEXT) {
      sink.text(cell.toString());
    } else if (type == Column.Type.INTEGER) {
      sink.integer(((Number) cell).longValue());
    } else {
      sink.decimal(((Number) cell).doubleValue());
    }
  }
}
