package io.prvfuse.paraver;

import io.prvfuse.api.BurstTable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns a timeline's counter values into plain deltas, and takes out the zeros that measure
 * nothing.
 */
final class CounterReads {
  private final Timeline timeline;

  /** For each absolute counter, its last total. */
  private final long[] lastTotal;

  private int lastChange;

  private CounterReads(Timeline timeline, int counters) {
    this.timeline = timeline;
    lastTotal = new long[counters];
    Arrays.fill(lastTotal, BurstTable.MISSING);
  }

  static void normalise(Timeline timeline, int counters) {
    CounterReads reads = new CounterReads(timeline, counters);
    for (int event = 0; event < timeline.events; ) {
      Shape shape = timeline.shape[event];
      boolean plain = !shape.placeholders && !shape.readsTotals && !shape.changesSet;
      event = plain ? event + 1 : reads.normaliseMoment(event);
    }
  }

  /** Handles all events at the time of one, and gives the first event after them. */
  private int normaliseMoment(int some) {
    int from = firstAtSameTime(some);
    int end = from;
    boolean changesSet = false;
    while (end < timeline.events && timeline.time[end] == timeline.time[from]) {
      changesSet |= timeline.shape[end++].changesSet;
    }
    BitSet oldSet = changesSet ? lastReadBefore(from) : null;
    for (int event = from; event < end; event++) {
      if (timeline.firstValue[event] >= 0) {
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
    while (last >= lastChange && !timeline.shape[last].readsCounters) {
      last--;
    }
    BitSet counters = new BitSet();
    for (int event = last < lastChange ? end : firstAtSameTime(last); event <= last; event++) {
      Arrays.stream(timeline.shape[event].counters)
          .filter(counter -> counter != Shape.NO_COUNTER)
          .forEach(counters::set);
    }
    return counters;
  }

  private int firstAtSameTime(int event) {
    int first = event;
    while (first > 0 && timeline.time[first - 1] == timeline.time[event]) {
      first--;
    }
    return first;
  }

  private void normaliseValues(int event, @Nullable BitSet oldSet) {
    Shape shape = timeline.shape[event];
    for (int i = 0; i < shape.counters.length; i++) {
      int counter = shape.counters[i];
      if (counter == Shape.NO_COUNTER) {
        continue;
      }
      int at = timeline.firstValue[event] + i;
      long value = timeline.values[at];
      // At a set change, the counters that were not in the old set get a 0 to start them.
      if (shape.placeholders || (oldSet != null && value == 0 && !oldSet.get(counter))) {
        timeline.values[at] = Timeline.ABSENT;
      } else if (shape.readsTotals && !EventTypes.isDeltaCounter(shape.measureTypes[i])) {
        boolean known = lastTotal[counter] != BurstTable.MISSING && value >= lastTotal[counter];
        timeline.values[at] = known ? value - lastTotal[counter] : BurstTable.MISSING;
        lastTotal[counter] = value;
      }
    }
  }
}
