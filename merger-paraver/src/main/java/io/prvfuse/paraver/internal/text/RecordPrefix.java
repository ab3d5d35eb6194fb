package io.prvfuse.paraver.internal.text;

/**
 * The {@code cpu:application:task:thread} of a state or event, found in two words without parsing
 * it. Tuned: the prefix is a third of a trace's fields, and its text is the same in all records of
 * a thread.
 */
public final class RecordPrefix {
  /** A prefix that is longer must be parsed. */
  public static final int LONGEST = 15;

  private RecordPrefix() {}

  /** The number of bytes before the fourth colon of two words; above {@link #LONGEST} if none. */
  public static int length(long first, long second) {
    int colons = DigitCodec.colons(first) | DigitCodec.colons(second) << 8;
    colons &= colons - 1;
    colons &= colons - 1;
    return Integer.numberOfTrailingZeros(colons & (colons - 1));
  }

  /** The prefix's bytes in the first word. Four fields take at least seven. */
  public static long inFirst(long first, int length) {
    return length >= 8 ? first : first & ((1L << (8 * length)) - 1);
  }

  /** The prefix's bytes in the second word, with its length on top. */
  public static long inSecond(long second, int length) {
    return (second & ((1L << (8 * Math.max(0, length - 8))) - 1)) | (long) length << 56;
  }
}
