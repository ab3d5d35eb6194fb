package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.labels.SiteTable;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import io.prvfuse.paraver.internal.tape.Trait;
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
   * A burst is the time between two calls. Where the calls do not divide the thread's work, it is a
   * Running state.
   *
   * @param burstMode whether Extrae left this thread's calls out
   */
  static BurstBounds of(ThreadId thread, ThreadEvents events, SiteTable sites, boolean burstMode) {
    boolean worker = thread.thread() > 1 && !events.has(Trait.INITIALISES);
    // An OpenMP worker that only asks for its rank must be read like the workers that do not.
    boolean onlyAsks = worker && !events.has(Trait.COMMUNICATES);
    if (!events.has(Trait.CALLS) || (events.hasStates && (burstMode || onlyAsks))) {
      return runningStates(events);
    }
    int entries = 0;
    for (int event = 0; event < events.size; event++) {
      for (int call : events.shape[event].calls) {
        entries += call >= 0 ? 1 : 0;
      }
    }
    BurstBounds bounds = new BurstBounds(false, entries + 1);
    bounds.findCalls(events, sites, worker && events.running > 0);
    return bounds.size == 0 && events.running > 0 ? runningStates(events) : bounds;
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

  /**
   * A worker has no MPI_Init and MPI_Finalize, so its work before the first call and after the last
   * counts too.
   */
  private void findCalls(ThreadEvents events, SiteTable sites, boolean worker) {
    long leftAt =
        worker && events.runningBegin[0] < firstCallTime(events) ? events.runningBegin[0] : -1;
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
    if (worker && leftAt >= 0 && events.runningEnd[events.running - 1] > leftAt) {
      begin[size] = leftAt;
      end[size++] = events.runningEnd[events.running - 1];
    }
  }

  private static long firstCallTime(ThreadEvents events) {
    int event = 0;
    while (events.shape[event].calls.length == 0) {
      event++;
    }
    return events.time[event];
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
