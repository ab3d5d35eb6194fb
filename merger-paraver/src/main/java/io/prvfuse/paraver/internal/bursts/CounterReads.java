package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns a thread's counter values into plain deltas, and takes out the zeros that measure nothing.
 */
final class CounterReads {
  private final ThreadRecords events;

  /** For each absolute counter, its last total. */
  private final long[] lastTotal;

  private int lastChange;

  private CounterReads(ThreadRecords events, int counters) {
    this.events = events;
    lastTotal = new long[counters];
    Arrays.fill(lastTotal, BurstTable.MISSING);
  }

  static void normalise(ThreadRecords events, int counters) {
    CounterReads reads = new CounterReads(events, counters);
    for (int event = 0; event < events.size; ) {
      RecordShape shape = events.shape[event];
      boolean plain = !shape.placeholders && !shape.readsTotals && !shape.changesSet;
      event = plain ? event + 1 : reads.normaliseMoment(event);
    }
  }

  /** Handles all events at the time of one, and gives the first event after them. */
  private int normaliseMoment(int some) {
    int from = firstAtSameTime(some);
    int end = from;
    boolean changesSet = false;
    while (end < events.size && events.time[end] == events.time[from]) {
      changesSet |= events.shape[end++].changesSet;
    }
    BitSet oldSet = changesSet ? lastReadBefore(from) : null;
    for (int event = from; event < end; event++) {
      if (events.firstValue[event] >= 0) {
        normaliseValues(event, oldSet);
      }
    }
    if (changesSet) {
      Arrays.fill(lastTotal, 0);
      lastChange = from;
    }
    return end;
  }

  /** The counters of the last read before an event. */
  private BitSet lastReadBefore(int end) {
    int last = end - 1;
    while (last >= lastChange && !events.shape[last].readsCounters) {
      last--;
    }
    BitSet counters = new BitSet();
    for (int event = last < lastChange ? end : firstAtSameTime(last); event <= last; event++) {
      Arrays.stream(events.shape[event].counters)
          .filter(counter -> counter != RecordShape.NO_COUNTER)
          .forEach(counters::set);
    }
    return counters;
  }

  private int firstAtSameTime(int event) {
    int first = event;
    while (first > 0 && events.time[first - 1] == events.time[event]) {
      first--;
    }
    return first;
  }

  private void normaliseValues(int event, @Nullable BitSet oldSet) {
    RecordShape shape = events.shape[event];
    for (int i = 0; i < shape.counters.length; i++) {
      int counter = shape.counters[i];
      int at = events.firstValue[event] + i;
      long value = events.values[at];
      if (counter == RecordShape.NO_COUNTER || value == ThreadRecords.ABSENT) {
        continue;
      }
      // At a set change, the counters that were not in the old set get a 0 to start them.
      if (shape.placeholders || (oldSet != null && value == 0 && !oldSet.get(counter))) {
        events.values[at] = ThreadRecords.ABSENT;
      } else if (shape.readsTotals && !EventTypes.isDeltaCounter(shape.measureTypes[i])) {
        boolean known = lastTotal[counter] != BurstTable.MISSING && value >= lastTotal[counter];
        events.values[at] = known ? value - lastTotal[counter] : BurstTable.MISSING;
        lastTotal[counter] = value;
      }
    }
  }
}
