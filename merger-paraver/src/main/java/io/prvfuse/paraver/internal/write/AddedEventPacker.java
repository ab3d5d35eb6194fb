package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.ByteWriter;
import io.prvfuse.api.internal.PieceColumns;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the records that one thread gains, and packs them for {@link AddedEventCursor}. A
 * record is the time since the one before, then pairs of slot + 1 and value, then 0. Slots number
 * the counters, then the new statuses, the burst id and the placeholder mark.
 */
final class AddedEventPacker {
  private final MergedTypes types;
  private final BlockStore store;
  private final int blockBytes;
  private final BurstColumns fused;
  private final PieceColumns own;
  private final long unitNs;
  private final int idSlot;
  private final int firstNewCounter;
  private final byte[][] statuses;

  /** The base's own counters that were missing somewhere on this thread and now have a value. */
  private final int[] filledCounters;

  private final ByteWriter bytes = new ByteWriter(1 << 12);
  private final List<BlockStore.Block> blocks = new ArrayList<>();
  private @Nullable ThreadEvents baseEvents;
  private int baseEvent;
  private long clockNs;

  AddedEventPacker(MergedTypes types, FusedBursts bursts, BlockStore store, int blockBytes) {
    this.types = types;
    this.store = store;
    this.blockBytes = blockBytes;
    fused = (BurstColumns) bursts;
    own = ((BurstColumns) bursts.base()).pieces;
    unitNs = types.base.unitNs();
    firstNewCounter = types.base.counters().size();
    idSlot = types.counters.size() + types.newStatusRuns.length;
    statuses = new byte[types.newStatusRuns.length][fused.size];
    for (int i = 0; i < statuses.length; i++) {
      for (int burst = 0; burst < fused.size; burst++) {
        statuses[i][burst] = (byte) bursts.status(types.newStatusRuns[i], burst).code();
      }
    }
    filledCounters =
        IntStream.range(0, firstNewCounter)
            .filter(counter -> EventTypes.isDeltaCounter(types.counterTypes[counter]))
            .filter(counter -> !Arrays.equals(own.counts[counter], fused.pieces.counts[counter]))
            .toArray();
  }

  /** The type of each slot. */
  static long[] slotTypes(MergedTypes types) {
    LongArrayList slots = new LongArrayList(types.counterTypes);
    Arrays.stream(types.newStatusRuns).mapToLong(EventTypes::status).forEach(slots::add);
    slots.add(EventTypes.BURST_ID);
    slots.add(types.placeholderMark);
    return slots.toLongArray();
  }

  List<BlockStore.Block> pack() {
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
        for (int piece = fused.firstPiece[burst]; piece < end; piece++) {
          packPiece(piece, piece == end - 1 && !nextBeginsAtEnd);
        }
        valuesAt = fused.endNs(burst);
      }
      if (bytes.size() >= blockBytes) {
        blocks.add(bytes.drainTo(store));
      }
    }
    blocks.add(bytes.drainTo(store));
    return blocks;
  }

  private void packBegin(int burst, boolean withZeros) {
    long begin = fused.beginNs(burst);
    open(begin);
    if (withZeros) {
      for (int counter : filledCounters) {
        if (isFilled(counter, fused.firstPiece[burst]) && !baseReads(counter, begin)) {
          pair(counter, 0);
        }
      }
      for (int counter = firstNewCounter; counter < types.counters.size(); counter++) {
        pair(counter, 0);
      }
    }
    for (int i = 0; i < statuses.length; i++) {
      pair(types.counters.size() + i, statuses[i][burst]);
    }
    if (!types.baseHasIds()) {
      pair(idSlot, burst + 1L);
    }
    bytes.unsigned(0);
  }

  private void packPiece(int piece, boolean closesBurst) {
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
    if (closesBurst) {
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
    bytes.unsigned(unitNs == 1 ? timeNs - clockNs : (timeNs - clockNs) / unitNs);
    clockNs = timeNs;
  }

  private void pair(int slot, long value) {
    bytes.unsigned(slot + 1L);
    bytes.unsigned(value);
  }
}
