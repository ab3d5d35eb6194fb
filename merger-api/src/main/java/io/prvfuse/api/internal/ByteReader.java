package io.prvfuse.api.internal;

/** Reads the numbers that a {@link ByteWriter} wrote. */
public final class ByteReader {
  private final byte[] bytes;
  private int at;

  /** A reader at the start of the bytes. */
  public ByteReader(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Whether a number is left. */
  public boolean hasMore() {
    return at < bytes.length;
  }

  /** The next number, written by {@link ByteWriter#unsigned}. */
  public long unsigned() {
    int position = at;
    long group = bytes[position++];
    long value = group & 0x7F;
    for (int shift = 7; group < 0; shift += 7) {
      group = bytes[position++];
      value |= (group & 0x7F) << shift;
    }
    at = position;
    return value;
  }

  /** The next number, written by {@link ByteWriter#signed}. */
  public long signed() {
    long folded = unsigned();
    return folded >>> 1 ^ -(folded & 1);
  }
}
