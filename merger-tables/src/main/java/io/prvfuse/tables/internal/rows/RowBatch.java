package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.Column;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.tables.internal.cells.CellColumn;
import io.prvfuse.tables.internal.cells.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Some rows of one thread, whose cells are made a column at a time, from left to right. */
final class RowBatch {
  private static final int UNSEEN = -1;
  private static final int EMPTY = -2;

  // For each row: its span and its part of that, the burst and the part that it lies in, and its
  // pieces.
  final int[] spans;
  final Part[] parts;
  final int[] bursts;
  final Part[] burstParts;
  final int[] firstPieces;
  final int[] endPieces;
  int size;

  private final ThreadRows rows;
  private final List<Column> columns;
  private final List<CellColumn> made = new ArrayList<>();

  /** A row's label; an empty one is missing. */
  interface Label {
    String of(int span, Part part);
  }

  RowBatch(ThreadRows rows, List<Column> columns, int room) {
    this.rows = rows;
    this.columns = columns;
    spans = new int[room];
    parts = new Part[room];
    bursts = new int[room];
    burstParts = new Part[room];
    firstPieces = new int[room];
    endPieces = new int[room];
  }

  void addRow(int span, Part part) {
    spans[size] = span;
    parts[size] = part;
    bursts[size] = rows.burst(span);
    burstParts[size] = rows.part(span, part);
    firstPieces[size] = rows.spans().firstPiece(span, part);
    endPieces[size++] = rows.spans().endPiece(span, part);
  }

  /** The next column, for the caller to fill. */
  CellColumn next() {
    return next(size);
  }

  private CellColumn next(int room) {
    CellColumn cells = new CellColumn(columns.get(made.size()), room);
    made.add(cells);
    return cells;
  }

  /** For each row, the entry of a column that lies some places after the row's index. */
  long[] pick(long[] column, int[] indexes, int after) {
    long[] values = new long[size];
    for (int row = 0; row < values.length; row++) {
      values[row] = column[indexes[row] + after];
    }
    return values;
  }

  long[] pick(int[] column, int[] indexes, int after) {
    long[] values = new long[size];
    for (int row = 0; row < values.length; row++) {
      values[row] = column[indexes[row] + after];
    }
    return values;
  }

  /** Each row's sum of a counter. */
  long[] sums(PieceColumns pieces, int counter) {
    long[] column = pieces.counts[counter];
    long[] values = new long[size];
    for (int row = 0; row < values.length; row++) {
      values[row] = pieces.sum(column, firstPieces[row], endPieces[row]);
    }
    return values;
  }

  /** Makes the next column of a value for each row, and takes the array over. */
  void integers(long[] values, long missing) {
    CellColumn cells = next(0);
    int known = 0;
    for (int row = 0; row < values.length; row++) {
      if (values[row] == missing) {
        cells.missing.set(row);
      } else {
        values[known++] = values[row];
      }
    }
    cells.values = values;
    cells.count = known;
  }

  /** Makes the next column of one value for all rows. */
  void constant(long value) {
    CellColumn cells = next();
    Arrays.fill(cells.values, value);
    cells.count = size;
  }

  /** Makes the next column of a key for each row, which is below a limit and stands for a label. */
  void labels(long[] keys, int limit, IntFunction<String> labelOfKey) {
    CellColumn cells = next();
    int[] textOfKey = new int[limit];
    Arrays.fill(textOfKey, UNSEEN);
    for (int row = 0; row < keys.length; row++) {
      int key = (int) keys[row];
      if (textOfKey[key] >= 0) {
        cells.values[cells.count++] = textOfKey[key];
      } else if (textOfKey[key] == EMPTY) {
        cells.missing.set(row);
      } else {
        boolean added = addLabel(cells, row, labelOfKey.apply(key));
        textOfKey[key] = added ? (int) cells.values[cells.count - 1] : EMPTY;
      }
    }
  }

  void labels(Label label) {
    CellColumn cells = next();
    for (int row = 0; row < size; row++) {
      addLabel(cells, row, label.of(spans[row], parts[row]));
    }
  }

  private static boolean addLabel(CellColumn cells, int row, String text) {
    if (text.isEmpty()) {
      cells.missing.set(row);
    } else {
      cells.addText(text);
    }
    return !text.isEmpty();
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
