package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import io.prvfuse.tables.internal.cells.CellColumn;
import io.prvfuse.tables.internal.cells.CellTable;
import io.prvfuse.tables.internal.cells.Cells;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Encodes rows as bytes. This is the hot path of a table with millions of rows, so it is tuned: it
 * allocates nothing for a cell, writes eight digits at a time, and escapes each label only once.
 * Through commons-csv, the same table took twice as long.
 */
final class RecordEncoder implements RowSink {
  private static final int CHUNK_BYTES = 1 << 18;
  private static final int LONGEST_NUMBER = 32;
  private static final int MOST_CACHED_TEXTS = 1 << 14;
  private static final double EXACT_INTEGERS_BELOW = 1e15;
  private static final int MOST_LABELS = 1 << 10;
  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZERO_DIGITS = 0x3030303030303030L;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The four digits of each number under 10,000, the first in the lowest byte. */
  private static final int[] FOUR_DIGITS =
      IntStream.range(0, 10_000)
          .map(n -> (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24)
          .toArray();

  /** Takes whole rows. The array is used again after the call. */
  interface Chunks {
    void accept(byte[] bytes, int length);
  }

  private final RowSyntax syntax;
  private final byte[][] beforeCell;
  private final byte[] rowEnd;
  private final byte[] missing;
  private final Map<String, byte[]> escaped = new HashMap<>();
  private final StringBuilder decimal = new StringBuilder();
  private Chunks chunks = (bytes, length) -> {};
  private byte[] buffer = new byte[1 << 12];
  private int size;
  private int column;

  RecordEncoder(RowSyntax syntax) {
    this.syntax = syntax;
    beforeCell = syntax.beforeCell().stream().map(RecordEncoder::utf8).toArray(byte[][]::new);
    if (beforeCell.length > 0) {
      beforeCell[0] = utf8(syntax.betweenRows() + syntax.beforeCell().get(0));
    }
    rowEnd = utf8(syntax.rowEnd());
    missing = utf8(syntax.missing());
  }

  static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  /** Encodes a block. Every row begins with {@link RowSyntax#betweenRows}. */
  void encode(Table table, int block, Chunks target) {
    chunks = target;
    if (table instanceof CellTable byColumn) {
      byColumn.cellsInSmallBatches(block, this::encode);
    } else {
      table.writeBlock(block, this);
    }
    handOver();
  }

  private void encode(Cells cells) {
    Cursor[] cursors = new Cursor[beforeCell.length];
    Arrays.setAll(cursors, index -> new Cursor(cells.column(index), cells.rows()));
    for (int row = 0; row < cells.rows(); row++) {
      for (Cursor cursor : cursors) {
        cursor.write(row);
      }
      endRow();
    }
  }

  /** One column of some rows, with all that its cells share worked out beforehand. */
  private final class Cursor {
    private final CellColumn cells;
    private final long[] values;
    private final boolean hasGaps;
    private final boolean isInteger;
    private final byte[][] labels;
    private int next;

    Cursor(CellColumn cells, int rows) {
      this.cells = cells;
      values = cells.values;
      hasGaps = cells.count < rows;
      isInteger = cells.column.type() == Column.Type.INTEGER;
      labels = new byte[cells.texts.size() <= MOST_LABELS ? cells.texts.size() : 0][];
      Arrays.setAll(labels, label -> spelled(cells.texts.get(label)));
    }

    void write(int row) {
      if (hasGaps && cells.missing.get(row)) {
        missing();
      } else if (isInteger) {
        integer(values[next++]);
      } else if (labels.length > 0) {
        beginCell(0);
        put(labels[(int) values[next++]]);
      } else if (cells.column.type() == Column.Type.TEXT) {
        text(cells.texts.get((int) values[next++]));
      } else {
        decimal(Double.longBitsToDouble(values[next++]));
      }
    }
  }

  @Override
  public void text(String value) {
    beginCell(value.length() + 2);
    if (isBurstReference(value)) {
      // References such as 1.4.1:207 never repeat, so caching them would only evict the labels.
      putQuote();
      putAscii(value);
      putQuote();
      return;
    }
    put(spelled(value));
  }

  private byte[] spelled(String value) {
    byte[] bytes = escaped.get(value);
    if (bytes == null) {
      if (escaped.size() == MOST_CACHED_TEXTS) {
        escaped.clear();
      }
      bytes = utf8(syntax.escape().apply(value));
      escaped.put(value, bytes);
    }
    return bytes;
  }

  @Override
  public void integer(long value) {
    beginCell(LONGEST_NUMBER);
    if (value < 0) {
      putAscii(Long.toString(value));
    } else {
      putDigits(value);
    }
  }

  @Override
  public void decimal(double value) {
    if (!Double.isFinite(value)) {
      missing();
      return;
    }
    beginCell(LONGEST_NUMBER);
    if (value >= 0 && value < EXACT_INTEGERS_BELOW && value == Math.rint(value)) {
      putDigits((long) value);
      putAscii(".0");
    } else {
      decimal.setLength(0);
      putAscii(decimal.append(value));
    }
  }

  @Override
  public void missing() {
    beginCell(0);
    put(missing);
  }

  @Override
  public void endRow() {
    if (column != beforeCell.length) {
      throw new IllegalStateException(column + " cells for " + beforeCell.length + " columns");
    }
    column = 0;
    put(rowEnd);
    if (size >= CHUNK_BYTES) {
      handOver();
    }
  }

  private void handOver() {
    if (size > 0) {
      chunks.accept(buffer, size);
      size = 0;
    }
  }

  private static boolean isBurstReference(String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c != '.' && (c < '0' || c > ':')) {
        return false;
      }
    }
    return true;
  }

  private void beginCell(int room) {
    byte[] before = beforeCell[column++];
    reserve(before.length + room);
    if (before.length == 1) {
      buffer[size++] = before[0];
    } else {
      put(before);
    }
  }

  private void put(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, size, bytes.length);
    size += bytes.length;
  }

  private void putQuote() {
    if (syntax.quotesText()) {
      buffer[size++] = '"';
    }
  }

  private void putAscii(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      buffer[size++] = (byte) text.charAt(i);
    }
  }

  private void putDigits(long value) {
    if (value < EIGHT_DIGITS) {
      long digits = eightDigits((int) value);
      int zeros = Long.numberOfTrailingZeros(digits | 1L << 56) / Byte.SIZE;
      WORD.set(buffer, size, (digits | ZERO_DIGITS) >>> (Byte.SIZE * zeros));
      size += Long.BYTES - zeros;
    } else {
      putDigits(value / EIGHT_DIGITS);
      WORD.set(buffer, size, eightDigits((int) (value % EIGHT_DIGITS)) | ZERO_DIGITS);
      size += Long.BYTES;
    }
  }

  private static long eightDigits(int value) {
    return FOUR_DIGITS[value / 10_000] | (long) FOUR_DIGITS[value % 10_000] << Integer.SIZE;
  }

  private void reserve(int room) {
    if (room > buffer.length - size) {
      buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + room));
    }
  }
}
