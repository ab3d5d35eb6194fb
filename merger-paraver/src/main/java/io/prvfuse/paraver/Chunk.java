package io.prvfuse.paraver;

import java.util.Arrays;

/** A reusable buffer of whole lines, with room after them so that a parser may read by words. */
final class Chunk {
  static final int PADDING = 32;

  byte[] bytes;

  /** The number of bytes; the last is a line feed. */
  int length;

  /** Whether this is a file's last line, and its line feed was added. */
  boolean unterminated;

  /** The chunk's place in its file, from 0. */
  int sequence;

  Chunk(int capacity) {
    bytes = new byte[capacity + PADDING];
  }

  int capacity() {
    return bytes.length - PADDING;
  }

  void growTo(int capacity) {
    if (capacity > capacity()) {
      bytes = Arrays.copyOf(bytes, capacity + PADDING);
    }
  }
}
