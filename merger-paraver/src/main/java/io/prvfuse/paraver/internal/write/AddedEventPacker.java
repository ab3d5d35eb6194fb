package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Part;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.internal.ByteWriter;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the records that one thread gains, and packs them for {@link AddedEventCursor}. A
 * record is the time since the one before, and then its {@link AddedSlots}.
 */
final class AddedEventPacker {
  private final MergedTypes types;
  private final AddedSlots slots;
  private final AddedEvents.Sink sink;
  private final BurstColumns fused;

  private final PieceColumns own;
  private final long unitNs;

  private final int firstNewCounter;
  private final byte[][] headStatuses;
  private final byte[][] tailStatuses;

  private final OriginEvents[] origins;

  /** The values of the counters that the base lacks, by piece. */
  private final long[][] newValues;

  /** Room for those of one piece. */
  private final long[] row;

  /** The base's own counters that were missing somewhere on this thread and now have a value. */
  private final int[] filledCounters;

  /** Each head's phase; empty if phases are not written. */
  private final int[] phases;

  private final ByteWriter bytes;
  private final BitSet withOrigins = new BitSet();
  private @Nullable ThreadRecords baseEvents;
  private int baseEvent;
  private boolean inCluster;

  AddedEventPacker(
      MergedTypes types,
      AddedSlots slots,
      FusedBursts bursts,
      int[] phases,
      AddedEvents.Sink sink) {
    this.phases = phases;
    this.types = types;
    this.slots = slots;
    this.sink = sink;
    bytes = sink.bytes;
    fused = (BurstColumns) bursts;
    BurstColumns base = (BurstColumns) bursts.base();
    own = base.pieces;
    unitNs = types.base.unitNs();
    firstNewCounter = types.base.counters().size();

    headStatuses = newStatuses(Part.HEAD);
    tailStatuses = newStatuses(Part.TAIL);
    origins = OriginEvents.of(types, fused, base);
    newValues = Arrays.copyOfRange(fused.pieces.counts, firstNewCounter, types.counters.size());
    row = new long[newValues.length];
    filledCounters =
        IntStream.range(0, firstNewCounter)
            .filter(counter -> EventTypes.isDeltaCounter(types.counterTypes[counter]))
            .filter(counter -> !Arrays.equals(own.counts[counter], fused.pieces.counts[counter]))
            .toArray();
  }

  private byte[][] newStatuses(Part part) {
    return Arrays.stream(types.newStatusRuns)
        .mapToObj(run -> ThreadColumns.statuses(fused, run, part))
        .toArray(byte[][]::new);
  }

  /** Returns the counters that got an origin event. */
  BitSet pack() {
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
    return withOrigins;
  }

  private void packBegin(int burst, boolean withZeros) {
    long begin = fused.beginNs(burst);
    open(begin);
    if (withZeros) {
      for (int counter : filledCounters) {
        if (isFilled(counter, fused.firstPiece(burst, firstPart(burst)))
            && !baseReads(counter, begin)) {
          pair(AddedSlots.counter(counter), 0);
        }
      }
      if (newValues.length > 0) {
        bytes.unsigned(slots.allZeros);
      }
    }
    packMarks(burst, firstPart(burst));
    if (!types.baseHasIds()) {
      pair(slots.burstId, burst + 1L);
    }
    bytes.unsigned(AddedSlots.END);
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
      pair(slots.firstStatus + i, statuses[i][burst]);
    }
    packCluster(burst, part == Part.HEAD);

    for (OriginEvents events : origins) {
      packOrigin(events, events.mark(burst, part));
    }
  }

  /** Begins the cluster of a head that has a length, or ends the one before. */
  private void packCluster(int burst, boolean headBegins) {
    boolean begins =
        headBegins && phases.length > 0 && fused.beginNs(burst) < fused.headEndNs(burst);
    if (begins) {
      int phase = phases[burst];
      pair(
          slots.cluster,
          phase == Phasing.NONE ? EventTypes.CLUSTER_FILTERED : EventTypes.CLUSTER_OFFSET + phase);
    } else if (inCluster) {
      pair(slots.cluster, 0);
    }
    inCluster = begins;
  }

  private void packOrigin(OriginEvents events, int mark) {
    if (mark != 0 || events.inForce != 0) {
      pair(slots.firstOrigin + events.counter, mark);
      withOrigins.set(events.counter);
    }
    events.inForce = mark;
  }

  private void packPiece(int burst, int piece, boolean closesBurst) {
    open(fused.pieces.endNs[piece]);
    for (int counter : filledCounters) {
      if (isFilled(counter, piece)) {
        pair(AddedSlots.counter(counter), fused.pieces.count(counter, piece));
      }
    }
    boolean complete = packNewValues(piece);
    if (piece + 1 == fused.firstTailPiece[burst] && fused.hasTail(burst)) {
      packMarks(burst, Part.TAIL);
    }
    if (closesBurst) {
      packCluster(burst, false);
      for (OriginEvents events : origins) {
        packOrigin(events, 0);
      }
      if (headStatuses.length > 0 || !types.baseHasIds()) {
        bytes.unsigned(slots.closing);
      }
    }
    bytes.unsigned(AddedSlots.END);
    if (!complete) {
      packPlaceholders(piece);
    }
  }

  /** Tells whether the piece has all new counters. */
  private boolean packNewValues(int piece) {
    boolean complete = true;
    for (int i = 0; i < row.length; i++) {
      row[i] = newValues[i].length > 0 ? newValues[i][piece] : BurstTable.MISSING;
      complete &= row[i] != BurstTable.MISSING;
    }
    if (complete && newValues.length > 0) {
      bytes.unsigned(slots.allValues);
      bytes.plusOne(row, row.length);
      return true;
    }
    for (int counter = firstNewCounter; counter < types.counters.size(); counter++) {
      long value = fused.pieces.count(counter, piece);
      if (value != BurstTable.MISSING) {
        pair(AddedSlots.counter(counter), value);
      }
    }
    return complete;
  }

  /** Without an event of its own, a piece would show the next value of the type in Paraver. */
  private void packPlaceholders(int piece) {
    open(fused.pieces.endNs[piece]);
    // The views tell a placeholder from a measured 0 by the mark that comes before it.
    pair(slots.placeholderMark, 1);
    for (int counter = firstNewCounter; counter < types.counters.size(); counter++) {
      if (fused.pieces.count(counter, piece) == BurstTable.MISSING) {
        pair(AddedSlots.counter(counter), 0);
      }
    }
    bytes.unsigned(AddedSlots.END);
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
    bytes.unsigned(slot, value);
  }
}
