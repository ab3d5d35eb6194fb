package io.prvfuse.paraver.internal.text;

import java.util.Arrays;

/** A growing buffer of trace text. Tuned: it spells numbers eight digits at a time. */
public final class TextBuffer {
  private static final int EIGHT_DIGITS = 100_000_000;

  // Room for an event with the longest value, and for the spare bytes of its last word.
  private static final int LONGEST_EVENT = 48;

  public byte[] bytes;
  public int size;

  public TextBuffer(int capacity) {
    bytes = new byte[capacity];
  }

  public void append(byte[] source, int from, int end) {
    reserve(end - from);
    System.arraycopy(source, from, bytes, size, end - from);
    size += end - from;
  }

  /** Appends {@code :type:value}, for a type that is given as its eight digits. */
  public void event(long typeDigits, long value) {
    reserve(0);
    byte[] text = bytes;
    int at = size;
    text[at] = ':';
    DigitCodec.put(text, at + 1, typeDigits);
    text[at + 9] = ':';
    if (value < 10) {
      text[at + 10] = (byte) ('0' + value);
      size = at + 11;
    } else {
      size = value < EIGHT_DIGITS ? putShort(text, at + 10, value) : putLong(text, at + 10, value);
    }
  }

  /** Appends a number that is not negative. The other methods always leave room for one number. */
  public void number(long value) {
    size = putLong(bytes, size, value);
  }

  private static int putShort(byte[] text, int at, long value) {
    return putWithoutZeros(text, at, DigitCodec.eightDigits((int) value));
  }

  private static int putWithoutZeros(byte[] text, int at, long digits) {
    int zeros = DigitCodec.leadingZeros(digits);
    DigitCodec.put(text, at, digits >>> (8 * zeros));
    return at + 8 - zeros;
  }

  private static int putLong(byte[] text, int at, long value) {
    if (value < EIGHT_DIGITS) {
      return putShort(text, at, value);
    }
    long head = value / EIGHT_DIGITS;
    int tailAt = head < EIGHT_DIGITS ? putShort(text, at, head) : putLong(text, at, head);
    DigitCodec.put(text, tailAt, DigitCodec.eightDigits((int) (value % EIGHT_DIGITS)));
    return tailAt + 8;
  }

  public void endLine() {
    reserve(0);
    bytes[size++] = '\n';
  }

  private void reserve(int length) {
    if (bytes.length - size < length + LONGEST_EVENT) {
      grow(length);
    }
  }

  private void grow(int length) {
    bytes = Arrays.copyOf(bytes, size + size / 2 + length + LONGEST_EVENT);
  }
}
