package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import java.util.Arrays;
import java.util.BitSet;

/** Takes out what Paraver's cutter leaves in place of a count. */
final class CutterZeros {
  private CutterZeros() {}

  /**
   * The cutter sets each counter's first value on a thread to 0, and ends the thread with zeros.
   */
  static void remove(ThreadRecords events) {
    BitSet seen = new BitSet();
    for (int event = 0; event < events.size; event++) {
      RecordShape shape = events.shape[event];
      int first = events.firstValue[event];
      boolean closing =
          events.time[event] == events.time[events.size - 1] && isClosing(events, event);
      for (int i = 0; i < shape.counters.length; i++) {
        int counter = shape.counters[i];
        if (counter != RecordShape.NO_COUNTER && (closing || !seen.get(counter))) {
          seen.set(counter);
          if (first >= 0 && events.values[first + i] == 0) {
            events.values[first + i] = ThreadRecords.ABSENT;
          }
        }
      }
    }
  }

  /**
   * The cutter can start a trace in mid-burst, and a counter's next read then counts from before
   * the cut.
   */
  static void forgetWorkBeforeCut(ThreadRecords events, BurstColumns bursts) {
    if (bursts.size == 0
        || (bursts.beginNs(0) > 0 && (bursts.fromStates || !beginsInsideCall(events)))) {
      return;
    }
    BitSet readAtBegin = new BitSet();
    for (int at = 0; at < events.size && events.time[at] <= bursts.beginNs(0); at++) {
      if (events.time[at] == bursts.beginNs(0)) {
        Arrays.stream(events.shape[at].counters)
            .filter(counter -> counter != RecordShape.NO_COUNTER)
            .forEach(readAtBegin::set);
      }
    }
    boolean allTail = bursts.hasTail(0) && bursts.headEndNs(0) == bursts.beginNs(0);
    long[][] counts = bursts.pieces.counts;
    for (int counter = 0; counter < counts.length; counter++) {
      if (!readAtBegin.get(counter) && counts[counter].length > 0) {
        counts[counter][allTail ? 1 : 0] = BurstTable.MISSING;
      }
    }
  }

  private static boolean beginsInsideCall(ThreadRecords events) {
    for (RecordShape shape : events.shape) {
      for (int i = 0; i < shape.structure.length; i += 2) {
        if (EventTypes.isCall(shape.structure[i])) {
          return shape.structure[i + 1] == 0;
        }
      }
    }
    return false;
  }

  /**
   * Whether a record holds only zeros, and is neither the read at a call nor one that a merge
   * added.
   */
  private static boolean isClosing(ThreadRecords events, int event) {
    RecordShape shape = events.shape[event];
    int first = events.firstValue[event];
    for (int i = 0; first >= 0 && i < shape.counters.length; i++) {
      if (events.values[first + i] != 0) {
        return false;
      }
    }
    return !shape.entersCall() && !shape.has((type, value) -> EventTypes.isStatus(type));
  }
}
