package io.prvfuse.paraver.internal.scan;

import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.FieldCursor;
import java.util.Arrays;

/**
 * Recognises the text {@code cpu:application:task:thread:} of a record without parsing it. Tuned:
 * these are a third of a trace's fields, and a thread's are the same in all its records. The text
 * takes at least eight bytes, which choose its slot; one of more than sixteen is not kept.
 */
final class KnownPrefixes {
  private static final int MOST_SLOTS = 1 << 16;
  private static final int SLOTS_PER_THREAD = 16;

  /** The text as two words, and what it stands for. */
  private static final class Prefix {
    private long first;
    private long second;
    private long secondMask;

    /** The number of bytes before its last colon. */
    private int length;

    private int thread;
  }

  /** What an empty slot holds. It matches no text. */
  private static final Prefix UNKNOWN = new Prefix();

  static {
    UNKNOWN.second = 1;
  }

  private final Prefix[] slots;

  KnownPrefixes(int threads) {
    slots = new Prefix[Math.min(MOST_SLOTS, Integer.highestOneBit(threads + 1) * SLOTS_PER_THREAD)];
    Arrays.fill(slots, UNKNOWN);
  }

  /** Moves the cursor past a known text and gives its thread, or else gives -1. */
  int skip(FieldCursor fields) {
    byte[] bytes = fields.bytes;
    int from = fields.at + 1;
    long first = DigitCodec.at(bytes, from);
    Prefix prefix = slots[slot(first)];
    long second = DigitCodec.at(bytes, from + Long.BYTES) & prefix.secondMask;
    if (first != prefix.first || second != prefix.second || !fields.hasNext()) {
      return -1;
    }
    fields.at = from + prefix.length;
    return prefix.thread;
  }

  /** Keeps the text from a position to its last colon, in place of any other in its slot. */
  void add(byte[] bytes, int from, int colon, int thread) {
    int inSecond = colon + 1 - from - Long.BYTES;
    if (inSecond > Long.BYTES || bytes[colon] != ':') {
      return;
    }
    long first = DigitCodec.at(bytes, from);
    Prefix prefix = slots[slot(first)] == UNKNOWN ? new Prefix() : slots[slot(first)];
    prefix.first = first;
    prefix.secondMask = inSecond == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * inSecond);
    prefix.second = DigitCodec.at(bytes, from + Long.BYTES) & prefix.secondMask;
    prefix.length = colon - from;
    prefix.thread = thread;
    slots[slot(first)] = prefix;
  }

  private int slot(long first) {
    return (int) ((first * 0x9E3779B97F4A7C15L) >>> 48) & (slots.length - 1);
  }
}
