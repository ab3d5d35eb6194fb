package io.prvfuse.api;

import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a table's blocks one at a time, and hands out their rows. A block can hold all the bursts
 * of a long thread, so its cells stay packed until their row is due.
 */
final class RowIterator implements Iterator<Row>, RowSink {
  private static final int MISSING = 0;
  private static final int TEXT = 1;
  private static final int INTEGER = 2;
  private static final int DECIMAL = 3;

  private final Table table;
  private final List<Column> columns;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final ByteWriter packed = new ByteWriter(0);
  private final Deque<String> texts = new ArrayDeque<>();
  private ByteReader in = new ByteReader(new byte[0]);
  private int nextBlock;
  private int rowsLeft;

  RowIterator(Table table) {
    this.table = table;
    columns = table.columns();
    for (int column = 0; column < columns.size(); column++) {
      indexes.putIfAbsent(columns.get(column).name(), column);
    }
  }

  @Override
  public boolean hasNext() {
    while (rowsLeft == 0 && nextBlock < table.blocks()) {
      table.writeBlock(nextBlock++, this);
      in = packed.drain();
    }
    return rowsLeft > 0;
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    rowsLeft--;
    @Nullable Object[] cells = new Object[columns.size()];
    for (int column = 0; column < cells.length; column++) {
      cells[column] =
          switch ((int) in.unsigned()) {
            case TEXT -> texts.remove();
            case INTEGER -> in.signed();
            case DECIMAL -> Double.longBitsToDouble(in.unsigned());
            default -> null;
          };
    }
    return new Row(columns, indexes, cells);
  }

  @Override
  public void text(String value) {
    packed.unsigned(TEXT);
    texts.add(value);
  }

  @Override
  public void integer(long value) {
    packed.unsigned(INTEGER);
    packed.signed(value);
  }

  @Override
  public void decimal(double value) {
    if (Double.isFinite(value)) {
      packed.unsigned(DECIMAL);
      packed.unsigned(Double.doubleToRawLongBits(value));
    } else {
      missing();
    }
  }

  @Override
  public void missing() {
    packed.unsigned(MISSING);
  }

  @Override
  public void endRow() {
    rowsLeft++;
  }
}
