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
import io.prvfuse.paraver.internal.text.FieldCursor;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads the type and value pairs of event records. Only the first record of each {@link
 * RecordShape} is parsed field by field; the {@link EventSkimmer} recognises the others.
 */
final class EventParser {
  /** A raw clock above this value counts from 1970. A lower one counts from the node's boot. */
  private static final long EPOCH_CLOCK = 1_000_000_000_000_000_000L;

  /** The bytes of a colon and a type of eight digits. No other type is of interest. */
  private static final int TYPE_BYTES = 9;

  /** The number of impossible counter values since it was last set to 0. */
  int garbageValues;

  /** The first reading of a calendar clock and its time in the trace; 0 if there was none. */
  long calendarNs;

  long calendarTime;

  private final Labels labels;
  private final ShapeTable shapes;
  private final FieldCursor fields;
  private final long[] values = new long[Limits.EVENTS_IN_A_RECORD];
  private final EventSkimmer skimmer;
  private final Long2ObjectOpenHashMap<RecordShape> bySkimmedHash =
      new Long2ObjectOpenHashMap<>(1024, 0.25f);
  private final Long2ObjectOpenHashMap<RecordShape> byParsedHash = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectOpenHashMap<EventRole> roles = new Long2ObjectOpenHashMap<>();
  private final LongArrayList measureTypes = new LongArrayList();
  private final LongArrayList structure = new LongArrayList();

  EventParser(Labels labels, ShapeTable shapes, FieldCursor fields) {
    this.labels = labels;
    this.shapes = shapes;
    this.fields = fields;
    skimmer = new EventSkimmer(labels, values);
  }

  /** Reads the pairs at the cursor onto the segment, and gives the start of the next line. */
  int read(TapeSegment segment, long time) {
    long hash = skimmer.skim(fields.bytes, fields.at);
    RecordShape shape = bySkimmedHash.get(hash);
    if (shape == null && hash != EventSkimmer.NOTHING_KEPT) {
      return parse(segment, time, hash);
    }
    if (skimmer.usesAccelerator) {
      segment.counts.traits |= Trait.USES_ACCELERATOR.bit();
    }
    if (shape != null) {
      segment.event(shape, time, values);
    }
    fields.at = skimmer.end;
    return fields.endLine();
  }

  private int parse(TapeSegment segment, long time, long skimmedHash) {
    measureTypes.clear();
    structure.clear();
    boolean skimmedRightly = skimmedHash != EventSkimmer.UNUSUAL;
    boolean afterCaller = false;
    do {
      int from = fields.at;
      long type = fields.nextSigned();
      boolean eightDigits = fields.at - from == TYPE_BYTES;
      skimmedRightly &= eightDigits || !EventSkimmer.looksLikeCounter(fields.bytes, from);
      EventRole role = parseValue(type, eightDigits ? roleOf(type) : EventRole.IGNORED, time);
      if (role == EventRole.ACCELERATOR) {
        segment.counts.traits |= Trait.USES_ACCELERATOR.bit();
      }
      if (afterCaller && !role.isInShape() && skimmer.callersEndRecords) {
        skimmer.callersEndRecords = false;
        skimmedRightly = false;
      }
      afterCaller |= role == EventRole.CALLER;
    } while (fields.hasNext());
    int nextLine = fields.endLine();
    RecordShape shape = parsedShape();
    if (shape != null) {
      segment.event(shape, time, values);
      if (skimmedRightly && bySkimmedHash.size() < Limits.RECORD_SHAPES) {
        bySkimmedHash.put(skimmedHash, shape);
      }
    }
    return nextLine;
  }

  /** Parses the value of a type, and gives the role that the two have together. */
  private EventRole parseValue(long type, EventRole ofType, long time) {
    long value = fields.nextSigned();
    EventRole role = ofType.given(value);
    if (role == EventRole.MEASURE) {
      if (measureTypes.size() == values.length) {
        throw tooManyEvents();
      }
      boolean garbage = value < 0 || value >= BurstCutter.IMPOSSIBLE_COUNT;
      garbageValues += garbage ? 1 : 0;
      values[measureTypes.size()] = garbage ? BurstTable.MISSING : value;
      measureTypes.add(type);
    } else if (role.isInShape()) {
      structure.add(type);
      structure.add(value);
    } else if (role == EventRole.CLOCK
        && value >= EPOCH_CLOCK
        && (calendarNs == 0 || time < calendarTime)) {
      calendarNs = value;
      calendarTime = time;
    }
    return role;
  }

  private EventRole roleOf(long type) {
    if (roles.size() == Limits.RECORD_SHAPES) {
      roles.clear();
    }
    return roles.computeIfAbsent(type, unknown -> EventRole.of(type, labels));
  }

  /** The shape of the record that was parsed last; null if nothing of it is kept. */
  private @Nullable RecordShape parsedShape() {
    if (measureTypes.isEmpty() && structure.isEmpty()) {
      return null;
    }
    if (structure.size() > 2 * Limits.EVENTS_IN_A_RECORD) {
      throw tooManyEvents();
    }
    long hash = hash(hash(0, measureTypes), structure);
    return byParsedHash.computeIfAbsent(
        hash, unknown -> shapes.intern(hash, measureTypes.toLongArray(), structure.toLongArray()));
  }

  private static long hash(long start, LongArrayList numbers) {
    long hash = EventSkimmer.mix(start, numbers.size() + 1L);
    for (int i = 0; i < numbers.size(); i++) {
      hash = EventSkimmer.mix(hash, numbers.getLong(i));
    }
    return hash;
  }

  private static BadRecord tooManyEvents() {
    return new BadRecord(
        "the record passes the limit of " + Limits.EVENTS_IN_A_RECORD + " counters or callers.");
  }
}
