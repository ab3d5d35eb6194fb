package io.prvfuse.otf2.internal.binary;

import io.prvfuse.api.PrvfuseException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads the fields of one record, in order, and never beyond its end. It is on the hot path. */
public class Fields {
  /** A number is loaded as 8 bytes and then cut, so the array has this much room after its data. */
  static final int SLACK = 16;

  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final Path file;
  byte[] bytes;
  boolean bigEndian;

  /** Where in the file the array begins. */
  long offset;

  int position;
  int end;

  Fields(Path file, byte[] bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  /** Whether the record has more fields. Later versions of OTF2 add fields at the end. */
  public final boolean hasMore() {
    return position < end;
  }

  /** A field of one byte, from 0 to 255. */
  public final int oneByte() {
    return bytes[take(1)] & 0xff;
  }

  /** A packed number; -1 if it is undefined. */
  public final long number() {
    int size = bytes[position] & 0xff;
    if (size == 0 || size == Encoding.ALL_ONES) {
      return bytes[take(1)];
    }
    if (size > Long.BYTES) {
      throw damaged("a number claims to have " + size + " bytes");
    }
    return load(take(1 + size) + 1, size);
  }

  /** A packed number of 32 bits, such as the id of a definition; -1 if it is undefined. */
  public final int id() {
    return (int) number();
  }

  /** A packed number of items that follow, each of at least one byte. */
  public final int count() {
    long count = number();
    if (count < 0 || count > end - position) {
      throw damaged("a list is longer than its record");
    }
    return (int) count;
  }

  /** Passes over a packed number. The name only tells the reader of the code which it is. */
  public final Fields skip(String name) {
    number();
    return this;
  }

  /** As {@link #skip}, for a field of one byte. */
  public final Fields skipByte(String name) {
    take(1);
    return this;
  }

  /** A number that is not packed. */
  public final long fixed(int size) {
    return load(take(size), size);
  }

  /**
   * Reads the values of a METRIC event, each after the byte of its type. This is {@link #number} in
   * a tight loop, since most of an archive's bytes are such values.
   *
   * @param types gets each value's type
   */
  public final void typedNumbers(int count, byte[] types, long[] values) {
    byte[] data = bytes;
    int at = position;
    for (int i = 0; i < count; i++) {
      int size = data[at + 1];
      if (size < -1 || size > Long.BYTES || at + 2 + Math.max(size, 0) > end) {
        throw damaged("the values of an event do not fit in it");
      }
      types[i] = data[at];
      values[i] = size <= 0 ? size : load(at + 2, size);
      at += 2 + Math.max(size, 0);
    }
    position = at;
  }

  /** A text that ends in a zero byte. */
  public final String text() {
    int zero = position;
    while (zero < end && bytes[zero] != 0) {
      zero++;
    }
    int from = take(zero + 1 - position);
    return new String(bytes, from, zero - from, StandardCharsets.UTF_8);
  }

  /** The error for bytes that make no sense at the current place. */
  public final PrvfuseException damaged(String cause) {
    return new PrvfuseException(
        file,
        "the file is damaged near byte " + (offset + position) + ": " + cause + ".",
        "Copy the archive again, or trace the run again.");
  }

  /** Reads the two bytes that begin every chunk, and tells whether they are such. */
  final boolean readByteOrder() {
    int kind = oneByte();
    int order = oneByte();
    bigEndian = order == Encoding.BIG_ENDIAN;
    return kind == Encoding.CHUNK_HEADER && (bigEndian || order == Encoding.LITTLE_ENDIAN);
  }

  final long load(int at, int size) {
    long word = (long) LONG.get(bytes, at);
    int unused = Long.SIZE - Byte.SIZE * size;
    return (bigEndian ? Long.reverseBytes(word) : word << unused) >>> unused;
  }

  private int take(int size) {
    int from = position;
    if (size > end - from) {
      throw damaged("a record ends before its last field");
    }
    position = from + size;
    return from;
  }
}
