package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.bursts.BurstCutter;
import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.tape.TapeSegment;
import io.prvfuse.paraver.internal.tape.Trait;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.FieldCursor;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Parses the type and value pairs of event records. Tuned: every type that matters has eight
 * digits, so its text is looked up as one 64-bit word and never parsed. A hash of a record's words
 * finds its {@link RecordShape}.
 */
final class EventParser {
  private static final int CACHE_BITS = 10;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  /** A raw clock above this value counts from 1970. A lower one counts from the node's boot. */
  private static final long EPOCH_CLOCK = 1_000_000_000_000_000_000L;

  /** The number of impossible counter values since it was last set to 0. */
  int garbageValues;

  /** The first reading of a calendar clock and its time in the trace; 0 if there was none. */
  long calendarNs;

  long calendarTime;

  private final Labels labels;
  private final ShapeTable shapes;
  private final FieldCursor fields;
  private final long[] cachedWords = new long[1 << CACHE_BITS];
  private final EventRole[] cachedRoles = new EventRole[1 << CACHE_BITS];
  private final Long2ObjectOpenHashMap<RecordShape> knownShapes =
      new Long2ObjectOpenHashMap<>(1024, 0.25f);
  private final long[] values = new long[Limits.EVENTS_IN_A_RECORD];

  EventParser(Labels labels, ShapeTable shapes, FieldCursor fields) {
    this.labels = labels;
    this.shapes = shapes;
    this.fields = fields;
    // Any valid type will do, so that an empty slot matches nothing else.
    Arrays.fill(cachedWords, DigitCodec.eightDigits(0));
    Arrays.fill(cachedRoles, EventRole.IGNORED);
  }

  /** Parses the pairs at the cursor onto the segment, and gives the start of the next line. */
  int parse(TapeSegment segment, long time) {
    byte[] bytes = fields.bytes;
    int firstPair = fields.at;
    int at = firstPair;
    long hash = 0;
    int count = 0;
    do {
      long word = DigitCodec.at(bytes, at + 1);
      int slot = (int) ((word * MIX) >>> (64 - CACHE_BITS));
      long valueWord = DigitCodec.at(bytes, at + 10);
      int digits = DigitCodec.digits(valueWord);
      EventRole role;
      long value;
      if (cachedWords[slot] == word
          && bytes[at] == ':'
          && bytes[at + 9] == ':'
          && (digits & 7) != 0) {
        role = cachedRoles[slot];
        value = DigitCodec.value(valueWord, digits);
        at += 10 + digits;
      } else {
        fields.at = at;
        role = uncommonType(word, slot);
        value = uncommonValue(role, time);
        at = fields.at;
      }
      role = role.given(value);
      if (role == EventRole.MEASURE) {
        hash = mix(hash, word);
        if (count == values.length) {
          throw tooManyEvents();
        }
        values[count++] = value;
      } else if (role == EventRole.STRUCTURE) {
        hash = mix(mix(hash, word), value);
      } else if (role == EventRole.ACCELERATOR) {
        segment.counts.traits |= Trait.USES_ACCELERATOR.bit();
      }
    } while (bytes[at] == ':');
    fields.at = at;
    int nextLine = fields.endLine();
    if (hash != 0) {
      RecordShape shape = knownShapes.get(hash);
      record(segment, shape == null ? learnShape(hash, firstPair) : shape, time, count);
    }
    return nextLine;
  }

  private void record(TapeSegment segment, RecordShape shape, long time, int count) {
    if (shape.onlyLeavesCall) {
      segment.leftCallAt = time;
    } else if (shape.structure.length > 0) {
      segment.leftCallAt = -1;
    }
    // What was counted inside a call belongs to no burst, and is half of a trace's values.
    boolean inCall = segment.leftCallAt == time && shape.onlyDeltas;
    segment.event(shape, time, values, inCall ? 0 : count);
  }

  private static long mix(long hash, long word) {
    return Long.rotateLeft((hash ^ word) * MIX, 29);
  }

  private EventRole uncommonType(long word, int slot) {
    int from = fields.at;
    long type = fields.nextSigned();
    if (fields.at - from != 9 || DigitCodec.digits(word) != 8) {
      return EventRole.IGNORED;
    }
    if (cachedWords[slot] == word) {
      return cachedRoles[slot];
    }
    EventRole role = EventRole.of(type, labels);
    cachedWords[slot] = word;
    cachedRoles[slot] = role;
    return role;
  }

  private long uncommonValue(EventRole role, long time) {
    long value = fields.nextSigned();
    if (role.given(value) == EventRole.MEASURE
        && (value < 0 || value >= BurstCutter.IMPOSSIBLE_COUNT)) {
      garbageValues++;
      return BurstTable.MISSING;
    }
    if (role == EventRole.CLOCK
        && value >= EPOCH_CLOCK
        && (calendarNs == 0 || time < calendarTime)) {
      calendarNs = value;
      calendarTime = time;
    }
    return value;
  }

  private RecordShape learnShape(long hash, int firstPair) {
    LongArrayList measureTypes = new LongArrayList();
    LongArrayList structure = new LongArrayList();
    fields.at = firstPair;
    while (fields.hasNext()) {
      int from = fields.at;
      long type = fields.nextSigned();
      EventRole role = fields.at - from == 9 ? EventRole.of(type, labels) : EventRole.IGNORED;
      long value = fields.nextSigned();
      role = role.given(value);
      if (role == EventRole.MEASURE) {
        measureTypes.add(type);
      } else if (role == EventRole.STRUCTURE) {
        structure.add(type);
        structure.add(value);
      }
    }
    if (structure.size() > 2 * Limits.EVENTS_IN_A_RECORD) {
      throw tooManyEvents();
    }
    RecordShape shape = shapes.intern(hash, measureTypes.toLongArray(), structure.toLongArray());
    knownShapes.put(hash, shape);
    return shape;
  }

  private static BadRecord tooManyEvents() {
    return new BadRecord(
        "the record passes the limit of " + Limits.EVENTS_IN_A_RECORD + " counters or callers.");
  }
}
