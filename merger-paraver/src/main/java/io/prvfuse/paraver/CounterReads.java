package io.prvfuse.paraver;

import io.prvfuse.api.BurstTable;
import java.util.Arrays;

/**
 * Turns a timeline's counter values into plain deltas, and takes out the zeros that measure
 * nothing.
 */
final class CounterReads {
  private final Timeline timeline;

  /** For each counter, the last time at which it was read or started. */
  private final long[] lastRead;

  /** For each absolute counter, its last total. */
  private final long[] lastTotal;

  private long lastReadOfAny = -1;

  private CounterReads(Timeline timeline, int counters) {
    this.timeline = timeline;
    lastRead = new long[counters];
    lastTotal = new long[counters];
    Arrays.fill(lastRead, Long.MIN_VALUE);
    Arrays.fill(lastTotal, BurstTable.MISSING);
  }

  static void normalise(Timeline timeline, int counters) {
    if (!isPlain(timeline)) {
      CounterReads reads = new CounterReads(timeline, counters);
      for (int from = 0; from < timeline.events; ) {
        from = reads.normaliseMoment(from);
      }
    }
  }

  /** Whether there are only deltas of one set, which starts before anything is measured. */
  private static boolean isPlain(Timeline timeline) {
    for (int event = 0; event < timeline.events; event++) {
      Shape shape = timeline.shape[event];
      if (shape.placeholders
          || shape.readsTotals
          || (shape.changesSet && timeline.time[event] > timeline.time[0])) {
        return false;
      }
    }
    return true;
  }

  /** Handles all events at one time, and gives the first event after them. */
  private int normaliseMoment(int from) {
    long now = timeline.time[from];
    int end = from;
    boolean changesSet = false;
    while (end < timeline.events && timeline.time[end] == now) {
      changesSet |= timeline.shape[end++].changesSet;
    }
    for (int event = from; event < end; event++) {
      if (timeline.firstValue[event] >= 0) {
        normaliseValues(event, changesSet);
      }
    }
    for (int event = from; event < end; event++) {
      Shape shape = timeline.shape[event];
      for (int counter : shape.counters) {
        if (counter != Shape.NO_COUNTER) {
          lastRead[counter] = now;
          lastReadOfAny = now;
        }
      }
    }
    if (changesSet) {
      Arrays.fill(lastTotal, 0);
    }
    return end;
  }

  private void normaliseValues(int event, boolean changesSet) {
    Shape shape = timeline.shape[event];
    for (int i = 0; i < shape.counters.length; i++) {
      int counter = shape.counters[i];
      if (counter == Shape.NO_COUNTER) {
        continue;
      }
      int at = timeline.firstValue[event] + i;
      long value = timeline.values[at];
      // At a set change, the counters that were not in the old set get a 0 to start them.
      if (shape.placeholders || (changesSet && value == 0 && lastRead[counter] != lastReadOfAny)) {
        timeline.values[at] = Timeline.ABSENT;
      } else if (shape.readsTotals && !EventTypes.isDeltaCounter(shape.measureTypes[i])) {
        boolean known = lastTotal[counter] != BurstTable.MISSING && value >= lastTotal[counter];
        timeline.values[at] = known ? value - lastTotal[counter] : BurstTable.MISSING;
        lastTotal[counter] = value;
      }
    }
  }
}
