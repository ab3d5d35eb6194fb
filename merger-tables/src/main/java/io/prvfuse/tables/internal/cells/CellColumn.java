package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.Column;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One column's cells of some rows. */
public final class CellColumn {
  /** Labels are few. A column with more texts than this, and few repeats, is not looked up. */
  private static final int MOST_LABELS = 256;

  public final Column column;
  public final BitSet missing;
  public final Texts texts;

  /** For each cell that has a value: the integer, the double's bits or the number of the text. */
  public long[] values;

  /** The number of {@link #values}. */
  public int count;

  private @Nullable Object2IntOpenHashMap<String> labels;

  /** A column with no cells yet, and room for some. */
  public CellColumn(Column column, int room) {
    this(
        column,
        new BitSet(),
        column.type() == Column.Type.TEXT ? new Texts(new byte[0]) : Texts.NONE,
        new long[room]);
    count = 0;
  }

  private CellColumn(Column column, BitSet missing, Texts texts, long[] values) {
    this.column = column;
    this.missing = missing;
    this.texts = texts;
    this.values = values;
    count = values.length;
  }

  /** Adds a text that no other cell has: a prefix, and then a number. */
  public void addReference(byte[] prefix, int number) {
    expect(Column.Type.TEXT);
    add(texts.add(prefix, number));
  }

  public void addText(String value) {
    expect(Column.Type.TEXT);
    if (labels == null) {
      labels = new Object2IntOpenHashMap<>();
      labels.defaultReturnValue(-1);
    }
    int number = labels.getInt(value);
    if (number < 0) {
      number = texts.add(value);
      if (number < MOST_LABELS + count / 2) {
        labels.put(value, number);
      }
    }
    add(number);
  }

  public void addInteger(long value) {
    if (column.type() == Column.Type.DECIMAL) {
      addDecimal((double) value);
    } else {
      expect(Column.Type.INTEGER);
      add(value);
    }
  }

  void addDecimal(double value) {
    expect(Column.Type.DECIMAL);
    add(Double.doubleToRawLongBits(value));
  }

  private void expect(Column.Type type) {
    if (column.type() != type) {
      throw new IllegalStateException("a cell of type " + type + " for " + column);
    }
  }

  private void add(long value) {
    if (count == values.length) {
      values = Arrays.copyOf(values, Math.max(16, 2 * count));
    }
    values[count++] = value;
  }

  void pack(ByteWriter out) {
    if (column.type() == Column.Type.TEXT) {
      texts.pack(out);
    }
    byte[] gaps = missing.toByteArray();
    out.unsigned(gaps.length);
    out.append(gaps, gaps.length);
    out.unsigned(count);
    // Many columns have one value on a whole thread.
    int stored = count > 1 && Arrays.equals(values, 0, count - 1, values, 1, count) ? 1 : count;
    out.unsigned(stored);
    long last = 0;
    for (int at = 0; at < stored; at++) {
      out.signed(values[at] - last);
      last = values[at];
    }
  }

  static CellColumn unpack(Column column, ByteReader in) {
    Texts texts = column.type() == Column.Type.TEXT ? Texts.unpack(in) : Texts.NONE;
    BitSet missing = BitSet.valueOf(in.bytes((int) in.unsigned()));
    long[] values = new long[(int) in.unsigned()];
    int stored = (int) in.unsigned();
    long last = 0;
    for (int at = 0; at < stored; at++) {
      last += in.signed();
      values[at] = last;
    }
    Arrays.fill(values, stored, values.length, last);
    return new CellColumn(column, missing, texts, values);
  }
}
