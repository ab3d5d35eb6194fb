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
import java.util.stream.Stream;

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
    Arrays.setAll(cursors, index -> new Cursor(cells, index));
    int room = Stream.of(cursors).mapToInt(cursor -> cursor.room).sum();
    for (int row = 0; row < cells.rows(); row++) {
      encodeRow(cursors, row, room);
    }
  }

  /** Integers and labels, which are nearly all cells, need no check for room of their own. */
  private void encodeRow(Cursor[] cursors, int row, int room) {
    reserve(room);
    byte[] bytes = buffer;
    int at = size;
    for (Cursor cursor : cursors) {
      if (cursor.hasGaps && cursor.cells.missing.get(row)) {
        at = cursor.none.putAt(bytes, at);
      } else if (cursor.labels.length > 0) {
        at = cursor.labels[(int) cursor.values[cursor.next++]].putAt(bytes, at);
      } else if (cursor.isInteger && cursor.values[cursor.next] >= 0) {
        at = putDigits(bytes, cursor.before.putAt(bytes, at), cursor.values[cursor.next++]);
      } else {
        size = at;
        cursor.writeOther();
        reserve(room);
        bytes = buffer;
        at = size;
      }
    }
    size = at;
    column = cursors.length;
    endRow();
  }

  /** Text that is copied as one word if it is short, and so needs a word of room after it. */
  private static final class Snippet {
    private final byte[] text;
    private final long word;

    Snippet(byte[] first, byte[] second) {
      text = Arrays.copyOf(first, first.length + second.length);
      System.arraycopy(second, 0, text, first.length, second.length);
      word = (long) WORD.get(Arrays.copyOf(text, Long.BYTES), 0);
    }

    int putAt(byte[] bytes, int at) {
      if (text.length <= Long.BYTES) {
        WORD.set(bytes, at, word);
      } else {
        System.arraycopy(text, 0, bytes, at, text.length);
      }
      return at + text.length;
    }
  }

  /** One column of some rows, with all that its cells share worked out beforehand. */
  private final class Cursor {
    private final CellColumn cells;
    private final int index;
    private final long[] values;
    private final boolean hasGaps;
    private final boolean isInteger;

    // Each begins with what stands before the cell.
    private final Snippet before;
    private final Snippet none;
    private final Snippet[] labels;

    private final int room;
    private int next;

    Cursor(Cells rows, int index) {
      this.index = index;
      cells = rows.column(index);
      values = cells.values;
      hasGaps = cells.count < rows.rows();
      isInteger = cells.column.type() == Column.Type.INTEGER;
      before = new Snippet(beforeCell[index], new byte[0]);
      none = new Snippet(beforeCell[index], missing);
      // Texts that never repeat, such as references to bursts, are not worth preparing.
      labels = new Snippet[cells.texts.size() <= cells.count / 2 ? cells.texts.size() : 0];
      int longest = none.text.length;
      for (int label = 0; label < labels.length; label++) {
        labels[label] = new Snippet(beforeCell[index], spelled(cells.texts.get(label)));
        longest = Math.max(longest, labels[label].text.length);
      }
      room = longest + LONGEST_NUMBER;
    }

    void writeOther() {
      column = index;
      long value = values[next++];
      switch (cells.column.type()) {
        case INTEGER -> integer(value);
        case TEXT -> text(cells.texts.get((int) value));
        case DECIMAL -> decimal(Double.longBitsToDouble(value));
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
      size = putDigits(buffer, size, value);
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
      size = putDigits(buffer, size, (long) value);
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

  private static int putDigits(byte[] bytes, int at, long value) {
    if (value < EIGHT_DIGITS) {
      long digits = eightDigits((int) value);
      int zeros = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
      WORD.set(bytes, at, (digits | ZERO_DIGITS) >>> (Byte.SIZE * zeros));
      return at + Long.BYTES - zeros;
    }
    int last = putDigits(bytes, at, value / EIGHT_DIGITS);
    WORD.set(bytes, last, eightDigits((int) (value % EIGHT_DIGITS)) | ZERO_DIGITS);
    return last + Long.BYTES;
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
