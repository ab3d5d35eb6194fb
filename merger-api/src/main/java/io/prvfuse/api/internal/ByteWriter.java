package io.prvfuse.api.internal;

import java.util.Arrays;

/** A growing array of variable-length numbers, 7 bits to a byte. {@link ByteReader} reads them. */
public final class ByteWriter {
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes;
  private int size;

  /** A writer with room for a number of bytes to begin with. */
  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  /** Appends a number that is short if it is small and not negative. */
  public void unsigned(long value) {
    reserve(LONGEST_NUMBER);
    byte[] target = bytes;
    int at = size;
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      target[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    target[at] = (byte) rest;
    size = at + 1;
  }

  /** Appends a number that is short if it is near zero. */
  public void signed(long value) {
    unsigned(value << 1 ^ value >> 63);
  }

  /** Appends all that another writer holds. */
  public void append(ByteWriter other) {
    reserve(other.size);
    System.arraycopy(other.bytes, 0, bytes, size, other.size);
    size += other.size;
  }

  /** The number of bytes written. */
  public int size() {
    return size;
  }

  /** Forgets what was written, and keeps the room. */
  public void clear() {
    size = 0;
  }

  /** Moves what was written into a store. */
  public BlockStore.Block drainTo(BlockStore store) {
    BlockStore.Block block = store.put(bytes, size);
    size = 0;
    return block;
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, size + size / 2));
    }
  }
}
