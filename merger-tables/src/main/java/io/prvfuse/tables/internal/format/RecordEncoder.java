package io.prvfuse.tables.internal.format;

import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Encodes rows as bytes. This is the hot path of a table with millions of rows, so it is tuned: it
 * allocates nothing for a cell, writes two digits at a time, and escapes each label only once.
 * Through commons-csv, the same table took twice as long.
 */
final class RecordEncoder implements RowSink {
  private static final int CHUNK_BYTES = 1 << 18;
  private static final int LONGEST_NUMBER = 32;
  private static final int MOST_CACHED_TEXTS = 1 << 14;
  private static final double EXACT_INTEGERS_BELOW = 1e15;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, n -> n * 10).limit(19).toArray();
  private static final byte[] DIGIT_PAIRS = digitPairs();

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
    table.writeBlock(block, this);
    handOver();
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
    byte[] bytes = escaped.get(value);
    if (bytes == null) {
      if (escaped.size() == MOST_CACHED_TEXTS) {
        escaped.clear();
      }
      bytes = utf8(syntax.escape().apply(value));
      escaped.put(value, bytes);
    }
    put(bytes);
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
    // 1233 / 4096 is the decimal logarithm of 2.
    int atLeast = (64 - Long.numberOfLeadingZeros(value | 1)) * 1233 / 4096;
    size += (value | 1) >= POWERS_OF_TEN[atLeast] ? atLeast + 1 : atLeast;
    byte[] bytes = buffer;
    int at = size;
    long rest = value;
    while (rest >= 10) {
      long hundreds = rest / 100;
      int pair = 2 * (int) (rest - 100 * hundreds);
      bytes[--at] = DIGIT_PAIRS[pair + 1];
      bytes[--at] = DIGIT_PAIRS[pair];
      rest = hundreds;
    }
    if (rest > 0 || value == 0) {
      bytes[at - 1] = (byte) ('0' + rest);
    }
  }

  private void reserve(int room) {
    if (room > buffer.length - size) {
      buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + room));
    }
  }

  private static byte[] digitPairs() {
    byte[] pairs = new byte[200];
    for (int n = 0; n < 100; n++) {
      pairs[2 * n] = (byte) ('0' + n / 10);
      pairs[2 * n + 1] = (byte) ('0' + n % 10);
    }
    return pairs;
  }
}
