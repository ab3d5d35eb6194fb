package io.prvfuse.api.internal;

import java.util.Arrays;

/** Reads the numbers of a block that a {@link ByteWriter} stored. */
public final class ByteReader {
  private final byte[] bytes;
  private final int end;
  private int at;

  /** A reader at the start of the bytes. */
  public ByteReader(byte[] bytes) {
    this(bytes, 0, bytes.length - ByteWriter.PADDING);
  }

  private ByteReader(byte[] bytes, int from, int end) {
    this.bytes = bytes;
    this.end = end;
    at = from;
  }

  /** Whether a number is left. */
  public boolean hasMore() {
    return at < end;
  }

  /** The next number, written by {@link ByteWriter#unsigned}. */
  public long unsigned() {
    long word = (long) ByteWriter.LONGS.get(bytes, at);
    return (byte) word == 0 ? nextLong() : nextShort(word);
  }

  private long nextShort(long word) {
    int length = Long.numberOfTrailingZeros(word) + 1;
    at += length;
    return valueOf(word, length);
  }

  private long nextLong() {
    at += 1 + Long.BYTES;
    return (long) ByteWriter.LONGS.get(bytes, at - Long.BYTES);
  }

  /** Fills a range of an array with numbers that {@link ByteWriter#plusOne} wrote. */
  public void minusOne(long[] values, int from, int until) {
    int position = at;
    for (int i = from; i < until; i++) {
      long word = (long) ByteWriter.LONGS.get(bytes, position);
      int length = Long.numberOfTrailingZeros(word) + 1;
      if (length > Long.BYTES) {
        values[i] = (long) ByteWriter.LONGS.get(bytes, position + 1) - 1;
        position += 1 + Long.BYTES;
      } else {
        values[i] = valueOf(word, length) - 1;
        position += length;
      }
    }
    at = position;
  }

  private static long valueOf(long word, int length) {
    return (word << (64 - 8 * length)) >>> (64 - 7 * length);
  }

  /** A reader of the next bytes alone, which this one then skips. */
  public ByteReader slice(int length) {
    at += length;
    return new ByteReader(bytes, at - length, at);
  }

  /** A copy of the next bytes as they are. */
  public byte[] bytes(int length) {
    at += length;
    return Arrays.copyOfRange(bytes, at - length, at);
  }

  /** The next number, written by {@link ByteWriter#signed}. */
  public long signed() {
    long folded = unsigned();
    return folded >>> 1 ^ -(folded & 1);
  }
}
