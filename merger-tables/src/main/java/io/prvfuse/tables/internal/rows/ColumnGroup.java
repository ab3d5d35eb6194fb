package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import java.util.List;

/** A group of adjacent columns of the burst table. */
public interface ColumnGroup {
  List<Column> columns();

  /** Prepares one thread's cells. The filler takes indices into {@link ThreadRows#spans}. */
  BurstExtras.Filler filler(ThreadRows rows);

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
