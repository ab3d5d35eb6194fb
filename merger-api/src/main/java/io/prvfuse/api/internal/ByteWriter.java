package io.prvfuse.api.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growing array of variable-length numbers, which {@link ByteReader} reads. Tuned: the low bits
 * of a number's first byte give its length, so that it is read and written as one word. A number of
 * n bytes starts with n - 1 zero bits and a one, and has 7n bits of value. A number of over 56 bits
 * is a zero byte followed by its eight bytes.
 */
public final class ByteWriter {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Unused bytes at a block's end, so that its last number can be read as a word. */
  static final int PADDING = Long.BYTES;

  private static final int LONGEST = 1 + Long.BYTES;

  private byte[] bytes;
  private int size;

  /** A writer with room for a number of bytes to begin with. */
  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  /** Appends a number that is short if it is small and not negative. */
  public void unsigned(long value) {
    reserve(LONGEST);
    size = put(bytes, size, value);
  }

  /** Appends two such numbers. */
  public void unsigned(long first, long second) {
    reserve(2 * LONGEST);
    size = put(bytes, put(bytes, size, first), second);
  }

  /** The number by which {@link #signed} stores a value. */
  public static long folded(long value) {
    return value << 1 ^ value >> 63;
  }

  /** Appends the first numbers of an array, each plus 1, so that -1 is short too. */
  public void plusOne(long[] values, int count) {
    reserve(count * LONGEST);
    byte[] into = bytes;
    int at = size;
    for (int i = 0; i < count; i++) {
      at = put(into, at, values[i] + 1);
    }
    size = at;
  }

  // These are cut up so that each stays within the 35 bytes of code that Java always inlines.
  private static int put(byte[] bytes, int at, long value) {
    return value >>> 56 == 0 ? putShort(bytes, at, value) : putLong(bytes, at, value);
  }

  private static int putShort(byte[] bytes, int at, long value) {
    int more = bytesAfterFirst(value);
    LONGS.set(bytes, at, (value << 1 | 1) << more);
    return at + more + 1;
  }

  /** The product is the number of bits less one, divided by 7. */
  private static int bytesAfterFirst(long value) {
    return ((63 - Long.numberOfLeadingZeros(value | 1)) * 37) >>> 8;
  }

  private static int putLong(byte[] bytes, int at, long value) {
    bytes[at] = 0;
    LONGS.set(bytes, at + 1, value);
    return at + LONGEST;
  }

  /** Appends a number that is short if it is near zero. */
  public void signed(long value) {
    unsigned(folded(value));
  }

  /** Appends all that another writer holds. */
  public void append(ByteWriter other) {
    append(other.bytes, other.size);
  }

  /** Appends an array's first bytes as they are. */
  public void append(byte[] more, int length) {
    reserve(length);
    System.arraycopy(more, 0, bytes, size, length);
    size += length;
  }

  /** The number of bytes written. */
  public int size() {
    return size;
  }

  /** Forgets what was written, and keeps the room. */
  public void clear() {
    size = 0;
  }

  /** Moves what was written into a reader. */
  public ByteReader drain() {
    ByteReader reader = new ByteReader(Arrays.copyOf(bytes, size + PADDING));
    size = 0;
    return reader;
  }

  /** Moves what was written into a store. */
  public BlockStore.Block drainTo(BlockStore store) {
    reserve(PADDING);
    BlockStore.Block block = store.put(bytes, size + PADDING);
    size = 0;
    return block;
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      grow(more);
    }
  }

  private void grow(int more) {
    bytes = Arrays.copyOf(bytes, Math.max(size + more, size + size / 2));
  }
}
