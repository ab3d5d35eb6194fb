package io.prvfuse.api.internal;

/** Reads the numbers of a block that a {@link ByteWriter} stored. */
public final class ByteReader {
  private final byte[] bytes;
  private int at;

  /** A reader at the start of the bytes. */
  public ByteReader(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Whether a number is left. */
  public boolean hasMore() {
    return at < bytes.length - ByteWriter.PADDING;
  }

  /** The next number, written by {@link ByteWriter#unsigned}. */
  public long unsigned() {
    long word = (long) ByteWriter.LONGS.get(bytes, at);
    int length = Long.numberOfTrailingZeros(word) + 1;
    if (length > Long.BYTES) {
      at += 1 + Long.BYTES;
      return (long) ByteWriter.LONGS.get(bytes, at - Long.BYTES);
    }
    at += length;
    return (word << (64 - 8 * length)) >>> (64 - 7 * length);
  }

  /** The next number, written by {@link ByteWriter#signed}. */
  public long signed() {
    long folded = unsigned();
    return folded >>> 1 ^ -(folded & 1);
  }
}
