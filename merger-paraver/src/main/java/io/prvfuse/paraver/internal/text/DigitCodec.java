package io.prvfuse.paraver.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads text eight bytes at a time. Tuned: this is the innermost loop of every command. The methods
 * on single words stay within the 35 bytes of code that Java always inlines.
 */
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
    return joinFours(joinPairs(joinDigits((word ^ ZEROS) << (64 - 8 * digits))));
  }

  private static long joinDigits(long digits) {
    return ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
  }

  private static long joinPairs(long pairs) {
    return ((pairs * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
  }

  private static long joinFours(long fours) {
    return (fours * (10000L << 32 | 1)) >>> 32;
  }

  /** The number of digits at a position if it is from 1 to 15, and else 0. */
  public static int plainDigits(byte[] bytes, int from) {
    int digits = digits(at(bytes, from));
    return digits < 8 ? digits : (8 + digits(at(bytes, from + 8))) & 15;
  }

  /** The number that the {@link #plainDigits} at a position spell. */
  public static long value(byte[] bytes, int from, int digits) {
    if (digits <= 8) {
      return value(at(bytes, from), digits);
    }
    return value(at(bytes, from), digits - 8) * 100_000_000
        + value(at(bytes, from + digits - 8), 8);
  }

  /** The eight digits of a number under 10^8, with leading zeros. */
  public static long eightDigits(int number) {
    return toDigits(toPairs(number / 10000 | (long) (number % 10000) << 32)) | ZEROS;
  }

  private static long toPairs(long fours) {
    long hundreds = ((fours * 10486) >>> 20) & 0x0000007F0000007FL;
    return hundreds | (fours - 100 * hundreds) << 16;
  }

  private static long toDigits(long pairs) {
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - 10 * tens) << 8;
  }

  /** The number of zeros that {@link #eightDigits} put first; at most 7. */
  static int leadingZeros(long digits) {
    return Long.numberOfTrailingZeros((digits ^ ZEROS) | 1L << 56) >>> 3;
  }

  /** The number of bytes in the word before its first line feed; 8 if it has none. */
  public static int beforeLineFeed(long word) {
    long difference = word ^ '\n' * ONES;
    return Long.numberOfTrailingZeros((difference - ONES) & ~difference & HIGH_BITS) >>> 3;
  }

  /** The position of the next line feed, which must exist. */
  public static int lineFeed(byte[] bytes, int from) {
    for (int position = from; ; position += 8) {
      int before = beforeLineFeed(at(bytes, position));
      if (before < 8) {
        return position + before;
      }
    }
  }
}
