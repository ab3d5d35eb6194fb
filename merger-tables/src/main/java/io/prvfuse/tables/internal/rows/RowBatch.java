package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Part;
import io.prvfuse.tables.internal.cells.CellColumn;
import io.prvfuse.tables.internal.cells.Cells;
import java.util.ArrayList;
import java.util.List;

/** Some rows of one thread, whose cells are made a column at a time, from left to right. */
final class RowBatch {
  final int[] spans;
  final Part[] parts;
  int size;

  private final List<Column> columns;
  private final List<CellColumn> made = new ArrayList<>();

  /** A row's count or size, which may be {@link BurstTable#MISSING}. */
  interface Count {
    long of(int span, Part part);
  }

  /** A row's label; an empty one is missing. */
  interface Label {
    String of(int span, Part part);
  }

  RowBatch(List<Column> columns, int room) {
    this.columns = columns;
    spans = new int[room];
    parts = new Part[room];
  }

  void addRow(int span, Part part) {
    spans[size] = span;
    parts[size++] = part;
  }

  /** The next column, for the caller to fill. */
  CellColumn next() {
    CellColumn cells = new CellColumn(columns.get(made.size()), size);
    made.add(cells);
    return cells;
  }

  void counts(Count count) {
    CellColumn cells = next();
    long[] values = cells.values;
    int known = 0;
    for (int row = 0; row < size; row++) {
      values[known] = count.of(spans[row], parts[row]);
      if (values[known] == BurstTable.MISSING) {
        cells.missing.set(row);
      } else {
        known++;
      }
    }
    cells.count = known;
  }

  void labels(Label label) {
    CellColumn cells = next();
    for (int row = 0; row < size; row++) {
      String text = label.of(spans[row], parts[row]);
      if (text.isEmpty()) {
        cells.missing.set(row);
      } else {
        cells.addText(text);
      }
    }
  }

  /** Makes the next columns a row at a time. */
  void byRow(int count, BurstExtras.Filler filler) {
    if (count == 0) {
      return;
    }
    made.addAll(
        Cells.collect(
            columns.subList(made.size(), made.size() + count),
            sink -> {
              for (int row = 0; row < size; row++) {
                filler.write(spans[row], parts[row], sink);
                sink.endRow();
              }
            }));
  }

  /** The finished rows. The batch is then empty again. */
  Cells take() {
    Cells cells = new Cells(made.toArray(CellColumn[]::new), size);
    made.clear();
    size = 0;
    return cells;
  }
}
