package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import java.util.BitSet;

/** Takes out the zeros that Paraver's cutter writes in place of a count. */
final class CutterZeros {
  private CutterZeros() {}

  /**
   * The cutter sets each counter's first value on a thread to 0, and ends the thread with zeros.
   */
  static void remove(ThreadEvents events) {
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
            events.values[first + i] = ThreadEvents.ABSENT;
          }
        }
      }
    }
  }

  /**
   * Whether a record holds only zeros, and is neither the read at a call nor one that a merge
   * added.
   */
  private static boolean isClosing(ThreadEvents events, int event) {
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
