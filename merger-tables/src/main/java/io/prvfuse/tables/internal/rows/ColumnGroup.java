package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import java.util.List;
import java.util.function.Consumer;

/** Adjacent columns of the burst table that are made a row at a time, which is slower. */
public interface ColumnGroup extends ColumnMaker {

  /** Prepares one thread's cells. The filler takes indices into {@link ThreadRows#spans}. */
  BurstExtras.Filler filler(ThreadRows rows);

  @Override
  default Consumer<RowBatch> on(ThreadRows rows) {
    BurstExtras.Filler filler = filler(rows);
    return batch -> batch.byRow(columns().size(), filler);
  }

  static ColumnGroup of(BurstExtras extras) {
    return new ColumnGroup() {
      @Override
      public List<Column> columns() {
        return extras.columns();
      }

      @Override
      public BurstExtras.Filler filler(ThreadRows rows) {
        return extras.filler(rows.spans());
      }
    };
  }

  /** Writes a count or a size that may be {@link BurstTable#MISSING}. */
  static void writeCount(long count, RowSink sink) {
    if (count == BurstTable.MISSING) {
      sink.missing();
    } else {
      sink.integer(count);
    }
  }

  /** Writes a label; an empty one is missing. */
  static void writeLabel(String label, RowSink sink) {
    if (label.isEmpty()) {
      sink.missing();
    } else {
      sink.text(label);
    }
  }
}
