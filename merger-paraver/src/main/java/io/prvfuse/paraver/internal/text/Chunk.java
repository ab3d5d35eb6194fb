package io.prvfuse.paraver.internal.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reusable buffer of whole lines, with room after them so that a parser may read by words. */
public final class Chunk {
  static final int PADDING = 32;

  public byte[] bytes;

  /** The number of bytes; the last is a line feed. */
  public int length;

  /** Whether this is a file's last line, and its line feed was added. */
  public boolean unterminated;

  /** The chunk's place in its file, from 0. */
  public int sequence;

  @Nullable Unread unread;

  /** A stretch of the bytes that is still to be read, from a position in the text. */
  record Unread(long position, int from, int end) {}

  public Chunk(int capacity) {
    bytes = new byte[capacity + PADDING];
  }

  private int capacity() {
    return bytes.length - PADDING;
  }

  public void growTo(int capacity) {
    if (capacity > capacity()) {
      bytes = Arrays.copyOf(bytes, capacity + PADDING);
    }
  }
}
