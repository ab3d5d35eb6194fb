package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.labels.SiteTable;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import java.util.Arrays;

/** Where one thread's bursts begin and end, and the calls between them. */
final class BurstBounds {
  int size;
  final boolean fromStates;
  final long[] begin;
  final long[] end;

  /** The site of call {@code b}, which comes before burst {@code b}. */
  final int[] site;

  /** The bytes of call {@code b} as its own events give them, or missing. */
  final long[] bytes;

  /** The trace's id of the communicator of call {@code b}; 0 where the trace shows none. */
  final int[] communicator;

  /** Whether the first burst follows an exit that has no entry. */
  boolean startsInsideCall;

  private long enteredAt = -1;

  private BurstBounds(boolean fromStates, int capacity) {
    this.fromStates = fromStates;
    begin = new long[capacity];
    end = new long[capacity];
    site = new int[capacity + 1];
    bytes = new long[capacity + 1];
    communicator = new int[capacity + 1];
    Arrays.fill(bytes, BurstTable.MISSING);
  }

  /**
   * The time between calls; in burst mode, and where a thread makes no calls, the Running states.
   */
  static BurstBounds of(ThreadEvents events, SiteTable sites, boolean burstMode) {
    int entries = 0;
    for (int event = 0; event < events.size; event++) {
      for (int call : events.shape[event].calls) {
        entries += call >= 0 ? 1 : 0;
      }
    }
    if ((burstMode && events.hasStates) || entries == 0) {
      return runningStates(events);
    }
    BurstBounds bounds = new BurstBounds(false, entries);
    bounds.findCalls(events, sites);
    return bounds;
  }

  private static BurstBounds runningStates(ThreadEvents events) {
    BurstBounds bounds = new BurstBounds(true, events.running);
    long free = 0;
    for (int state = 0; state < events.running; state++) {
      // Simulated traces have states that overlap.
      if (events.runningEnd[state] > free) {
        bounds.begin[bounds.size] = Math.max(free, events.runningBegin[state]);
        free = events.runningEnd[state];
        bounds.end[bounds.size++] = free;
      }
    }
    return bounds;
  }

  private void findCalls(ThreadEvents events, SiteTable sites) {
    long leftAt = -1;
    for (int event = 0; event < events.size; event++) {
      RecordShape shape = events.shape[event];
      long now = events.time[event];
      for (int call : shape.calls) {
        if (call < 0) {
          startsInsideCall |= enteredAt < 0;
          leftAt = now;
        } else if (leftAt >= 0) {
          begin[size] = leftAt;
          end[size++] = now;
          leftAt = -1;
          enter(call, now);
        } else if (enteredAt < 0) {
          enter(call, now);
        }
      }
      if (now == enteredAt) {
        describeCall(events, event, sites);
      }
    }
  }

  private void enter(int call, long now) {
    site[size] = call;
    enteredAt = now;
  }

  /** Adds what a record at a call's entry says of the call. */
  private void describeCall(ThreadEvents events, int event, SiteTable sites) {
    RecordShape shape = events.shape[event];
    if (shape.callersOnly >= 0) {
      site[size] = sites.extend(site[size], shape.callersOnly);
    }
    if (shape.describesCall) {
      for (int i = 0; i < shape.measureTypes.length; i++) {
        long value = events.values[events.firstValue[event] + i];
        if (EventTypes.isCallBytes(shape.measureTypes[i]) && value >= 0) {
          bytes[size] = Math.max(bytes[size], 0) + value;
        } else if (shape.measureTypes[i] == EventTypes.COMMUNICATOR && value > 0) {
          communicator[size] = (int) value;
        }
      }
    }
  }
}
