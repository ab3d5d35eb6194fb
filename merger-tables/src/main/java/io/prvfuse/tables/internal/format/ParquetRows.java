package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import java.util.List;
import java.util.function.Consumer;

/** Some rows of a table, held by column. */
final class ParquetRows {
  private final ParquetColumn[] columns;

  private ParquetRows(List<Column> columns) {
    this.columns = columns.stream().map(ParquetColumn::new).toArray(ParquetColumn[]::new);
  }

  int size() {
    return columns[0].size;
  }

  /** One column's cells of all the parts. */
  static ParquetColumn column(List<ParquetRows> parts, int column) {
    return ParquetColumn.joined(parts.stream().map(part -> part.columns[column]).toList());
  }

  /** Gathers rows, and passes them on whenever it has enough. */
  static final class Collector implements RowSink {
    private final List<Column> columns;
    private final int enough;
    private final Consumer<ParquetRows> whenFull;
    private ParquetRows rows;
    private int column;

    Collector(List<Column> columns, int enough, Consumer<ParquetRows> whenFull) {
      this.columns = columns;
      this.enough = enough;
      this.whenFull = whenFull;
      rows = new ParquetRows(columns);
    }

    /** The rows that were not passed on. */
    ParquetRows rest() {
      return rows;
    }

    @Override
    public void text(String value) {
      rows.columns[column++].addText(value);
    }

    @Override
    public void integer(long value) {
      rows.columns[column++].addInteger(value);
    }

    @Override
    public void decimal(double value) {
      if (Double.isFinite(value)) {
        rows.columns[column++].addDecimal(value);
      } else {
        missing();
      }
    }

    @Override
    public void missing() {
      rows.columns[column++].addMissing();
    }

    @Override
    public void endRow() {
      if (column != columns.size()) {
        throw new IllegalStateException(column + " cells for " + columns.size() + " columns");
      }
      column = 0;
      if (rows.size() == enough) {
        whenFull.accept(rows);
        rows = new ParquetRows(columns);
      }
    }
  }
}
