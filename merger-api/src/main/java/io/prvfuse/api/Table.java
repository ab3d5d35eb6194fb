package io.prvfuse.api;

import java.util.List;
import java.util.Map;

/**
 * Rows that are made on demand, so that a table may be larger than memory. They come in blocks,
 * which a writer may ask for from several threads at once.
 */
public interface Table {
  /** The columns. */
  List<Column> columns();

  /** Text about the whole table, by key. Of the file formats, only Parquet keeps it. */
  default Map<String, String> metadata() {
    return Map.of();
  }

  /** The number of blocks. */
  default int blocks() {
    return 1;
  }

  /** Gives one block's rows to the sink. */
  void writeBlock(int block, RowSink sink);

  /** The rows in order. Each pass makes them anew, and holds one block in memory at a time. */
  default Iterable<Row> rows() {
    return () -> new RowIterator(this);
  }
}
