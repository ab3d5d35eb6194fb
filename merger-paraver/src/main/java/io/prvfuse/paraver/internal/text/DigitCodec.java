package io.prvfuse.paraver.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads text eight bytes at a time. Tuned: this is the innermost loop of every command. */
public final class DigitCodec {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ZEROS = 0x3030303030303030L;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private DigitCodec() {}

  public static long at(byte[] bytes, int position) {
    return (long) LONGS.get(bytes, position);
  }

  static void put(byte[] bytes, int position, long word) {
    LONGS.set(bytes, position, word);
  }

  /** The number of digits that the word begins with, from 0 to 8. */
  public static int digits(long word) {
    long values = word ^ ZEROS;
    return Long.numberOfTrailingZeros(((values + 0x76 * ONES) | values) & HIGH_BITS) >>> 3;
  }

  /** The number that the word's first digits spell; there must be 1 to 8. */
  public static long value(long word, int digits) {
    long value = (word ^ ZEROS) << (64 - 8 * digits);
    value = ((value * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    value = ((value * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (value * (10000L << 32 | 1)) >>> 32;
  }

  /** The eight digits of a number under 10^8, with leading zeros. */
  public static long eightDigits(int number) {
    long fours = number / 10000 | (long) (number % 10000) << 32;
    long hundreds = ((fours * 10486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return (tens | (twos - 10 * tens) << 8) | ZEROS;
  }

  /** The number of zeros that {@link #eightDigits} put first; at most 7. */
  static int leadingZeros(long digits) {
    return Long.numberOfTrailingZeros((digits ^ ZEROS) | 1L << 56) >>> 3;
  }

  /** A bit for each byte of the word that is a colon. */
  static int colons(long word) {
    long difference = word ^ (':' * ONES);
    long found = ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    return (int) ((found * 0x0002040810204081L) >>> 56);
  }

  /** The position of the next line feed, which must exist. */
  public static int lineFeed(byte[] bytes, int from) {
    for (int position = from; ; position += 8) {
      long difference = at(bytes, position) ^ '\n' * ONES;
      long found = (difference - ONES) & ~difference & HIGH_BITS;
      if (found != 0) {
        return position + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
  }
}
