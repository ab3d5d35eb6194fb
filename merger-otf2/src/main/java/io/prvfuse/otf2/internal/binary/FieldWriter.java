package io.prvfuse.otf2.internal.binary;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Gathers fields as {@link Fields} reads them. It is on the hot path. */
public final class FieldWriter {
  private final boolean bigEndian;
  byte[] bytes = new byte[256];
  int size;

  FieldWriter(boolean bigEndian) {
    this.bigEndian = bigEndian;
  }

  /** Adds a field of one byte. */
  public FieldWriter oneByte(int value) {
    makeRoom(1);
    bytes[size++] = (byte) value;
    return this;
  }

  /** Adds a packed number; -1 stands for "undefined". */
  public FieldWriter number(long value) {
    if (value == 0 || value == -1) {
      return oneByte((int) value);
    }
    int length = Long.BYTES - Long.numberOfLeadingZeros(value) / Byte.SIZE;
    return oneByte(length).fixed(value, length);
  }

  /** Adds a number that is not packed. */
  public FieldWriter fixed(long value, int length) {
    makeRoom(Long.BYTES);
    store(size, value, length);
    size += length;
    return this;
  }

  /** Adds a text, which must hold no zero. */
  public FieldWriter text(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    append(encoded, 0, encoded.length);
    return oneByte(0);
  }

  /** Adds the fields of a record that have not been read. It must have the same byte order. */
  public FieldWriter rest(Fields record) {
    append(record.bytes, record.position, record.end - record.position);
    return this;
  }

  /** Adds the two bytes that begin every chunk. */
  FieldWriter byteOrder() {
    return oneByte(Encoding.CHUNK_HEADER)
        .oneByte(bigEndian ? Encoding.BIG_ENDIAN : Encoding.LITTLE_ENDIAN);
  }

  void append(byte[] source, int from, int length) {
    makeRoom(length);
    System.arraycopy(source, from, bytes, size, length);
    size += length;
  }

  /** Stores a number, and overwrites 8 bytes whatever its length. */
  void store(int at, long value, int length) {
    long word = bigEndian ? Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * length)) : value;
    Fields.LONG.set(bytes, at, word);
  }

  void makeRoom(int length) {
    if (length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + length));
    }
  }
}
