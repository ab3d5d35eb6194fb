package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.Column;
import java.util.List;
import java.util.function.Consumer;

/** Adjacent columns of the burst table, each made for many rows at once. */
public interface ColumnMaker {
  List<Column> columns();

  /** Prepares one thread. The result adds the columns to each batch of its rows, in order. */
  Consumer<RowBatch> on(ThreadRows rows);
}
