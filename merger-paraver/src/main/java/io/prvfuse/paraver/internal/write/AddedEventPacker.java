package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.ByteWriter;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.api.internal.merged.ImpliedOrigin;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the records that one thread gains, and packs them for {@link AddedEventCursor}. A
 * record is the time since the one before, then pairs of slot + 1 and value, then 0. Slots number
 * the counters, then the new statuses, the burst id, the placeholder mark and the counters'
 * origins.
 */
final class AddedEventPacker {
  private final MergedTypes types;
  private final AddedEvents.Sink sink;
  private final BurstColumns fused;
  private final BurstColumns base;
  private final PieceColumns own;
  private final long unitNs;
  private final int idSlot;
  private final int firstNewCounter;
  private final byte[][] headStatuses;
  private final byte[][] tailStatuses;

  /** The counters whose origin may be another than the statuses imply. */
  private final int[] countersOfAnyOrigin;

  /** Each counter's origin event that is in force; 0 for none. */
  private final int[] origins;

  /** The base's own counters that were missing somewhere on this thread and now have a value. */
  private final int[] filledCounters;

  private final ByteWriter bytes;
  private final BitSet withOrigins = new BitSet();
  private @Nullable ThreadRecords baseEvents;
  private int baseEvent;

  AddedEventPacker(MergedTypes types, FusedBursts bursts, AddedEvents.Sink sink) {
    this.types = types;
    this.sink = sink;
    bytes = sink.bytes;
    fused = (BurstColumns) bursts;
    base = (BurstColumns) bursts.base();
    own = base.pieces;
    unitNs = types.base.unitNs();
    firstNewCounter = types.base.counters().size();
    idSlot = types.counters.size() + types.newStatusRuns.length;
    headStatuses = newStatuses(Part.HEAD);
    tailStatuses = newStatuses(Part.TAIL);
    origins = new int[types.counters.size()];
    filledCounters =
        IntStream.range(0, firstNewCounter)
            .filter(counter -> EventTypes.isDeltaCounter(types.counterTypes[counter]))
            .filter(counter -> !Arrays.equals(own.counts[counter], fused.pieces.counts[counter]))
            .toArray();
    boolean hasEstimates = fused.origins.hasEstimates();
    countersOfAnyOrigin =
        IntStream.range(0, origins.length)
            .filter(counter -> types.originTypes[counter] != 0)
            .filter(counter -> hasEstimates || fused.origins.hasMarks(counter))
            .toArray();
  }

  private byte[][] newStatuses(Part part) {
    byte[][] codes = new byte[types.newStatusRuns.length][fused.size];
    for (int i = 0; i < codes.length; i++) {
      for (int burst = 0; burst < fused.size; burst++) {
        codes[i][burst] = (byte) fused.statusIfAny(types.newStatusRuns[i], burst, part).code();
      }
    }
    return codes;
  }

  /** The type of each slot. */
  static long[] slotTypes(MergedTypes types) {
    LongArrayList slots = new LongArrayList(types.counterTypes);
    Arrays.stream(types.newStatusRuns).mapToLong(EventTypes::status).forEach(slots::add);
    slots.add(EventTypes.BURST_ID);
    slots.add(types.placeholderMark);
    Arrays.stream(types.originTypes).forEach(slots::add);
    return slots.toLongArray();
  }

  void pack() {
    long valuesAt = -1;
    for (int burst = 0; burst < fused.size; burst++) {
      long begin = fused.beginNs(burst);
      boolean nextBeginsAtEnd =
          burst + 1 < fused.size && fused.beginNs(burst + 1) == fused.endNs(burst);
      // A type may appear only once at one time. Where one burst ends just as the next begins,
      // the events of the one that begins are written.
      if (begin < fused.endNs(burst) || !nextBeginsAtEnd) {
        packBegin(burst, valuesAt != begin);
      }
      if (begin < fused.endNs(burst)) {
        int end = fused.firstPiece[burst + 1];
        for (int piece = fused.firstPiece(burst, firstPart(burst)); piece < end; piece++) {
          packPiece(burst, piece, piece == end - 1 && !nextBeginsAtEnd);
        }
        valuesAt = fused.endNs(burst);
      }
    }
    sink.flush();
    withOrigins.stream().forEach(types.withOrigins::add);
  }

  private void packBegin(int burst, boolean withZeros) {
    long begin = fused.beginNs(burst);
    open(begin);
    if (withZeros) {
      for (int counter : filledCounters) {
        if (isFilled(counter, fused.firstPiece(burst, firstPart(burst)))
            && !baseReads(counter, begin)) {
          pair(counter, 0);
        }
      }
      for (int counter = firstNewCounter; counter < types.counters.size(); counter++) {
        pair(counter, 0);
      }
    }
    packMarks(burst, firstPart(burst));
    if (!types.baseHasIds()) {
      pair(idSlot, burst + 1L);
    }
    bytes.unsigned(0);
  }

  /** A burst that is all waiting has a head of no length, for which nothing is written. */
  private Part firstPart(int burst) {
    return fused.hasTail(burst) && fused.headEndNs(burst) == fused.beginNs(burst)
        ? Part.TAIL
        : Part.HEAD;
  }

  /** The statuses of a part, and those origins of its values that the statuses do not imply. */
  private void packMarks(int burst, Part part) {
    byte[][] statuses = part == Part.HEAD ? headStatuses : tailStatuses;
    for (int i = 0; i < statuses.length; i++) {
      pair(types.counters.size() + i, statuses[i][burst]);
    }
    for (int counter : countersOfAnyOrigin) {
      int mark = fused.origins.mark(counter, burst, part);
      packOrigin(counter, needsEvent(counter, burst, part, mark) ? mark : 0);
    }
  }

  private boolean needsEvent(int counter, int burst, Part part, int mark) {
    if (types.baseHasIds() && types.isOfBase(counter)) {
      // The statuses that a merged base holds cannot be changed, so they imply nothing for a value
      // that is new. The old values have their events, unless the base's status is new.
      if (base.count(counter, burst, part) == BurstTable.MISSING) {
        return fused.count(counter, burst, part) != BurstTable.MISSING;
      }
      if (mark != base.baseOfMerge || base.statuses.containsKey(mark)) {
        return false;
      }
    }
    return mark != ImpliedOrigin.of(fused, counter, burst, part)
        && fused.count(counter, burst, part) != BurstTable.MISSING;
  }

  private void packOrigin(int counter, int mark) {
    if (mark != 0 || origins[counter] != 0) {
      pair(idSlot + 2 + counter, mark);
      withOrigins.set(counter);
    }
    origins[counter] = mark;
  }

  private void packPiece(int burst, int piece, boolean closesBurst) {
    long end = fused.pieces.endNs[piece];
    boolean complete = true;
    open(end);
    for (int counter : filledCounters) {
      if (isFilled(counter, piece)) {
        pair(counter, fused.pieces.count(counter, piece));
      }
    }
    for (int counter = firstNewCounter; counter < types.counters.size(); counter++) {
      long value = fused.pieces.count(counter, piece);
      if (value == BurstTable.MISSING) {
        complete = false;
      } else {
        pair(counter, value);
      }
    }
    if (piece + 1 == fused.firstTailPiece[burst] && fused.hasTail(burst)) {
      packMarks(burst, Part.TAIL);
    }
    if (closesBurst) {
      for (int counter : countersOfAnyOrigin) {
        packOrigin(counter, 0);
      }
      for (int slot = types.counters.size();
          slot < (types.baseHasIds() ? idSlot : idSlot + 1);
          slot++) {
        pair(slot, 0);
      }
    }
    bytes.unsigned(0);
    if (!complete) {
      packPlaceholders(piece);
    }
  }

  /** Without an event of its own, a piece would show the next value of the type in Paraver. */
  private void packPlaceholders(int piece) {
    open(fused.pieces.endNs[piece]);
    // The views tell a placeholder from a measured 0 by the mark that comes before it.
    pair(idSlot + 1, 1);
    for (int counter = firstNewCounter; counter < types.counters.size(); counter++) {
      if (fused.pieces.count(counter, piece) == BurstTable.MISSING) {
        pair(counter, 0);
      }
    }
    bytes.unsigned(0);
  }

  private boolean isFilled(int counter, int piece) {
    return own.count(counter, piece) == BurstTable.MISSING
        && fused.pieces.count(counter, piece) != BurstTable.MISSING;
  }

  /**
   * Whether the base has an event of the counter at a time. The times must be asked for in rising
   * order.
   */
  private boolean baseReads(int counter, long timeNs) {
    if (baseEvents == null) {
      baseEvents = types.base.events(fused.thread());
    }
    while (baseEvent < baseEvents.size && baseEvents.time[baseEvent] < timeNs) {
      baseEvent++;
    }
    for (int event = baseEvent;
        event < baseEvents.size && baseEvents.time[event] == timeNs;
        event++) {
      for (int read : baseEvents.shape[event].counters) {
        if (read == counter) {
          return true;
        }
      }
    }
    return false;
  }

  private void open(long timeNs) {
    sink.open(unitNs == 1 ? timeNs : timeNs / unitNs);
  }

  private void pair(int slot, long value) {
    bytes.unsigned(slot + 1L);
    bytes.unsigned(value);
  }
}
