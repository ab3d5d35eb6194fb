package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import java.util.function.Consumer;

/** A table that has its cells by column, and makes its rows from those. */
public interface CellTable extends Table {
  /** See {@link Cells#ofBlock}. */
  void cells(int block, Consumer<Cells> consumer);

  /** The same in batches that a processor's cache holds, if the table can make those. */
  default void cellsInSmallBatches(int block, Consumer<Cells> consumer) {
    cells(block, consumer);
  }

  @Override
  default void writeBlock(int block, RowSink sink) {
    cells(block, cells -> cells.writeTo(sink));
  }
}
