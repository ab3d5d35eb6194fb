package io.prvfuse.paraver.internal.scan;

import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.FieldCursor;
import java.util.Arrays;

/**
 * Takes the measured values out of an event record, and hashes the text around them without parsing
 * it. A hash that was seen before says all else about the record, and proves that text well formed.
 * It reports no faults: {@link EventParser} reads each record whose hash is new or unusual.
 *
 * <p>Tuned: this is where a scan spends most of its time. Every type that matters has eight digits,
 * which are handled as one 64-bit word.
 */
final class EventSkimmer {
  /** The hash of a record that must be parsed, as it has a fault or a number that is not plain. */
  static final long UNUSUAL = 0;

  /** The hash of a record whose events are all skipped. */
  static final long NOTHING_KEPT = 1;

  private static final int CACHE_BITS = 10;
  private static final long FIRST_FACTOR = 0x9E3779B97F4A7C15L;
  private static final long SECOND_FACTOR = 0xD6E8FEB86659FD93L;

  // How the types of presets and of native counters begin, and one among them that is no counter.
  private static final int PRESET = ':' | '4' << 8 | '2' << 16;
  private static final int NATIVE = ':' | '4' << 8 | '4' << 16;
  private static final long OLD_SET_CHANGE =
      DigitCodec.eightDigits(42009999) >>> 8 | (long) ':' << 56;

  /** Where the last record's pairs end. */
  int end;

  /** How many values it has. */
  int count;

  /** Whether it has an event of an accelerator. */
  boolean usesAccelerator;

  /** Whether only more of a record's shape follows its first caller, as in all Extrae's traces. */
  boolean callersEndRecords = true;

  private final Labels labels;
  private final long[] values;
  private final long[] cachedTypes = new long[1 << CACHE_BITS];
  private final EventRole[] cachedRoles = new EventRole[1 << CACHE_BITS];
  private long hash;

  EventSkimmer(Labels labels, long[] values) {
    this.labels = labels;
    this.values = values;
    // Any valid type will do, so that an empty slot matches nothing else.
    Arrays.fill(cachedTypes, DigitCodec.eightDigits(0));
    Arrays.fill(cachedRoles, EventRole.IGNORED);
  }

  /** Whether the pair at a colon is taken for a counter's without a look at its whole type. */
  static boolean looksLikeCounter(byte[] bytes, int at) {
    return beginsCounter(DigitCodec.at(bytes, at))
        && DigitCodec.at(bytes, at + 2) != OLD_SET_CHANGE;
  }

  private static boolean beginsCounter(long word) {
    int start = (int) word & 0xFFFFFF;
    return start == PRESET || start == NATIVE;
  }

  static long mix(long hash, long word) {
    return Long.rotateLeft((hash ^ word) * FIRST_FACTOR, 32) * SECOND_FACTOR;
  }

  /** The hash of the pairs from a position to the end of their line. */
  long skim(byte[] bytes, int from) {
    hash = NOTHING_KEPT;
    count = 0;
    usesAccelerator = false;
    int at = from;
    do {
      at = looksLikeCounter(bytes, at) ? counters(bytes, at) : otherPair(bytes, at);
      if (at < 0) {
        return UNUSUAL;
      }
    } while (bytes[at] == ':');
    end = at;
    return hash;
  }

  /** Reads the counters that stand in a row, and gives where they end, or -1. */
  private int counters(byte[] bytes, int from) {
    long[] into = values;
    long sum = hash;
    int found = count;
    int at = from;
    do {
      long type = DigitCodec.at(bytes, at + 2);
      sum = mix(sum, type);
      long word = DigitCodec.at(bytes, at + 10);
      int digits = DigitCodec.digits(word);
      long value;
      if ((digits & 7) != 0) {
        value = DigitCodec.value(word, digits);
      } else {
        digits = DigitCodec.plainDigits(bytes, at + 10);
        if (digits == 0) {
          return -1;
        }
        value = DigitCodec.value(bytes, at + 10, digits);
      }
      if (found == into.length || type >>> 56 != ':') {
        return -1;
      }
      into[found++] = value;
      at += 10 + digits;
    } while (looksLikeCounter(bytes, at));
    hash = sum;
    count = found;
    return at;
  }

  /** Reads any other pair, and gives where it ends, or -1. */
  private int otherPair(byte[] bytes, int at) {
    long type = DigitCodec.at(bytes, at + 1);
    int typeDigits = DigitCodec.digits(type);
    int valueAt = at + typeDigits + 2;
    long word = DigitCodec.at(bytes, valueAt);
    int digits = DigitCodec.digits(word);
    digits = digits < Long.BYTES ? digits : DigitCodec.plainDigits(bytes, valueAt);
    if (bytes[at] != ':' || typeDigits == 0 || bytes[valueAt - 1] != ':' || digits == 0) {
      return -1;
    }
    EventRole role = typeDigits == Long.BYTES ? roleOf(type) : EventRole.IGNORED;
    if (role == EventRole.CALLER && callersEndRecords) {
      return restOfLine(bytes, at);
    }
    long value =
        digits <= Long.BYTES
            ? DigitCodec.value(word, digits)
            : DigitCodec.value(bytes, valueAt, digits);
    role = role.given(value);
    if (role.isInShape()) {
      hash = mix(mix(hash, type), value);
    } else if (role == EventRole.MEASURE) {
      if (count == values.length) {
        return -1;
      }
      hash = mix(hash, type);
      values[count++] = value;
    } else if (role == EventRole.ACCELERATOR) {
      usesAccelerator = true;
    }
    return valueAt + digits;
  }

  private int restOfLine(byte[] bytes, int from) {
    long sum = hash;
    for (int at = from; ; at += Long.BYTES) {
      long word = DigitCodec.at(bytes, at);
      int before = DigitCodec.beforeLineFeed(word);
      if (before < Long.BYTES) {
        hash = mix(sum, word << (56 - 8 * before));
        int end = at + before;
        while (FieldCursor.isSpace(bytes[end - 1])) {
          end--;
        }
        return end;
      }
      sum = mix(sum, word);
    }
  }

  private EventRole roleOf(long type) {
    int slot = (int) ((type * FIRST_FACTOR) >>> (Long.SIZE - CACHE_BITS));
    if (cachedTypes[slot] != type) {
      cachedTypes[slot] = type;
      cachedRoles[slot] = EventRole.of(DigitCodec.value(type, Long.BYTES), labels);
    }
    return cachedRoles[slot];
  }
}
