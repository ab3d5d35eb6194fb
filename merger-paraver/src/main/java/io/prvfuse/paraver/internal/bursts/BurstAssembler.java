package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.paraver.internal.format.Communicators;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.paraver.internal.labels.SiteTable;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/** Cuts one thread's bursts into pieces at its counter reads, and gathers each piece's values. */
final class BurstAssembler {
  private final ThreadEvents events;
  private final BurstBounds bounds;
  private final SiteTable sites;
  private final boolean cutTrace;
  private final long impossibleCount;
  private final PieceColumns pieces;
  private final int[] firstPiece;
  private final int[] firstTailPiece;
  private final IntArrayList functionStack = new IntArrayList();
  private final BitSet acrossGap = new BitSet();
  private final BitSet waiting;
  private boolean tracingOff;
  private int event;

  BurstAssembler(
      ThreadEvents events,
      BurstBounds bounds,
      BitSet waiting,
      SiteTable sites,
      int counters,
      boolean cutTrace,
      long impossibleCount) {
    this.impossibleCount = impossibleCount;
    this.events = events;
    this.bounds = bounds;
    this.waiting = waiting;
    this.sites = sites;
    this.cutTrace = cutTrace;
    pieces = new PieceColumns(mostPieces(), counters, sites.functions());
    firstPiece = new int[bounds.size + 1];
    firstTailPiece = new int[bounds.size];
  }

  BurstColumns assemble(ThreadId thread, MessageLinker messages, Communicators communicators) {
    for (int burst = 0; burst < bounds.size; burst++) {
      skipToBegin(burst);
      cut(burst);
    }
    firstPiece[bounds.size] = pieces.size;
    if (cutTrace && bounds.size > 0 && (bounds.startsInsideCall || bounds.begin[0] == 0)) {
      forgetWorkBeforeCut();
    }
    UsefulTime.measure(events, pieces);
    acrossGap.stream().forEach(this::markGap);
    if (bounds.fromStates) {
      nameByFunction();
    }
    int[] ids = bounds.communicator;
    CallColumns calls =
        new CallColumns(
            sites.sites(),
            bounds.site,
            call -> ids[call] == 0 ? 0 : communicators.key(thread.application(), ids[call]),
            messages::link);
    return new BurstColumns(thread, bounds.fromStates, firstPiece, firstTailPiece, pieces, calls);
  }

  /** An upper bound: each burst has one piece, and each record inside it may start another. */
  private int mostPieces() {
    int count = bounds.size + waiting.cardinality();
    int burst = 0;
    for (int at = 0; at < events.size; at++) {
      while (burst < bounds.size && bounds.end[burst] <= events.time[at]) {
        burst++;
      }
      count += burst < bounds.size && events.time[at] > bounds.begin[burst] ? 1 : 0;
    }
    return count;
  }

  private void skipToBegin(int burst) {
    for (; event < events.size && events.time[event] <= bounds.begin[burst]; event++) {
      follow(events.shape[event]);
    }
  }

  /**
   * The cutter can start a trace in mid-burst, and a counter's next read then counts from before
   * the cut.
   */
  private void forgetWorkBeforeCut() {
    BitSet readAtBegin = new BitSet();
    for (int at = 0; at < events.size && events.time[at] <= bounds.begin[0]; at++) {
      if (events.time[at] == bounds.begin[0]) {
        Arrays.stream(events.shape[at].counters)
            .filter(counter -> counter != RecordShape.NO_COUNTER)
            .forEach(readAtBegin::set);
      }
    }
    for (int counter = 0; counter < pieces.counts.length; counter++) {
      if (!readAtBegin.get(counter) && pieces.counts[counter].length > 0) {
        pieces.counts[counter][waiting.get(0) ? 1 : 0] = BurstTable.MISSING;
      }
    }
  }

  private void cut(int burst) {
    long end = bounds.end[burst];
    firstPiece[burst] = pieces.size;
    int tail = -1;
    boolean gap = tracingOff;
    open(bounds.begin[burst]);
    if (waiting.get(burst)) {
      // No read shows where the waiting began, so the head is empty and all is tail.
      pieces.endNs[pieces.size++] = bounds.begin[burst];
      tail = pieces.size;
      open(bounds.begin[burst]);
    }
    while (event < events.size && events.time[event] <= end) {
      long now = events.time[event];
      boolean read = false;
      boolean polled = false;
      boolean leftCall = false;
      for (; event < events.size && events.time[event] == now; event++) {
        RecordShape shape = events.shape[event];
        leftCall |= shape.onlyLeavesCall;
        if (shape.readsCounters && !leftCall && events.firstValue[event] >= 0) {
          addValues(shape, events.firstValue[event]);
          read = true;
        }
        polled |= shape.failedPoll;
        if (shape.callersOnly >= 0 && bounds.fromStates && now == end) {
          bounds.site[burst + 1] = shape.callersOnly;
        }
        follow(shape);
      }
      if (now < end) {
        gap |= tracingOff;
        polled &= tail < 0;
        if (read || polled) {
          pieces.endNs[pieces.size++] = now;
          tail = polled ? pieces.size : tail;
          open(now);
        }
      }
    }
    pieces.endNs[pieces.size++] = end;
    firstTailPiece[burst] = tail < 0 ? pieces.size : tail;
    if (gap) {
      acrossGap.set(burst);
    }
  }

  private void open(long begin) {
    pieces.beginNs[pieces.size] = begin;
    pieces.function[pieces.size] = functionStack.isEmpty() ? 0 : functionStack.topInt();
  }

  /** Keeps track of functions, and of whether tracing is on. */
  private void follow(RecordShape shape) {
    if (!shape.changesContext) {
      return;
    }
    for (int function : shape.functions) {
      if (function != 0) {
        functionStack.push(function);
      } else if (!functionStack.isEmpty()) {
        functionStack.popInt();
      }
    }
    tracingOff = shape.tracing < 0 ? tracingOff : shape.tracing == 0;
  }

  private void addValues(RecordShape shape, int firstValue) {
    int piece = pieces.size;
    int[] counters = shape.counters;
    for (int i = 0; i < counters.length; i++) {
      long value = events.values[firstValue + i];
      if (counters[i] != RecordShape.NO_COUNTER && value >= 0 && value < impossibleCount) {
        long[] column = column(counters[i]);
        column[piece] = Math.min(Math.max(column[piece], 0) + value, Limits.COUNT);
      }
    }
  }

  private long[] column(int counter) {
    if (pieces.counts[counter].length == 0) {
      pieces.counts[counter] = new long[pieces.beginNs.length];
      Arrays.fill(pieces.counts[counter], BurstTable.MISSING);
    }
    return pieces.counts[counter];
  }

  private void markGap(int burst) {
    for (long[] column : pieces.counts) {
      if (column.length > 0) {
        Arrays.fill(column, firstPiece[burst], firstPiece[burst + 1], BurstTable.MISSING);
      }
    }
    Arrays.fill(pieces.flags, firstPiece[burst], firstPiece[burst + 1], PieceColumns.ACROSS_GAP);
  }

  private void nameByFunction() {
    Int2IntOpenHashMap siteOfFunction = new Int2IntOpenHashMap();
    for (int burst = 0; burst < bounds.size; burst++) {
      if (bounds.site[burst + 1] == SiteTable.NONE) {
        int function = pieces.function[firstPiece[burst]];
        if (!siteOfFunction.containsKey(function)) {
          siteOfFunction.put(function, sites.inFunction(function));
        }
        bounds.site[burst + 1] = siteOfFunction.get(function);
      }
    }
  }
}
