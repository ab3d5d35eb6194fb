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
    bytes[size] = ':';
    DigitCodec.put(bytes, size + 1, typeDigits);
    bytes[size + 9] = ':';
    if (value < 10) {
      bytes[size + 10] = (byte) ('0' + value);
      size += 11;
    } else {
      size += 10;
      number(value);
    }
  }

  /** Appends a number that is not negative. The other methods always leave room for one number. */
  public void number(long value) {
    if (value < EIGHT_DIGITS) {
      long digits = DigitCodec.eightDigits((int) value);
      int zeros = DigitCodec.leadingZeros(digits);
      DigitCodec.put(bytes, size, digits >>> (8 * zeros));
      size += 8 - zeros;
    } else {
      number(value / EIGHT_DIGITS);
      DigitCodec.put(bytes, size, DigitCodec.eightDigits((int) (value % EIGHT_DIGITS)));
      size += 8;
    }
  }

  public void endLine() {
    reserve(0);
    bytes[size++] = '\n';
  }

  private void reserve(int length) {
    if (bytes.length - size < length + LONGEST_EVENT) {
      bytes = Arrays.copyOf(bytes, size + size / 2 + length + LONGEST_EVENT);
    }
  }
}
