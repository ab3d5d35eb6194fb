package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.paraver.internal.tape.ThreadEvents;

/** Measures how much of each piece lies in the Running state. */
final class UsefulTime {
  private UsefulTime() {}

  static void measure(ThreadEvents events, PieceColumns pieces) {
    int state = 0;
    for (int piece = 0; piece < pieces.size; piece++) {
      long begin = pieces.beginNs[piece];
      long end = pieces.endNs[piece];
      while (state < events.running && events.runningEnd[state] <= begin) {
        state++;
      }
      long useful = events.hasStates ? overlap(events, state, begin, end) : end - begin;
      boolean adjacent = piece > 0 && pieces.endNs[piece - 1] == begin;
      boolean continues =
          adjacent
              && (!events.hasStates
                  || (state < events.running && events.runningBegin[state] < begin));
      pieces.usefulNs[piece] = useful;
      pieces.flags[piece] =
          (byte)
              ((useful > 0 ? PieceColumns.USEFUL : 0)
                  | (continues ? PieceColumns.CONTINUES_STATE : 0));
    }
  }

  private static long overlap(ThreadEvents events, int firstState, long begin, long end) {
    long sum = 0;
    long counted = begin;
    for (int state = firstState;
        state < events.running && events.runningBegin[state] < end && counted < end;
        state++) {
      long until = Math.min(end, events.runningEnd[state]);
      sum += Math.max(0, until - Math.max(counted, events.runningBegin[state]));
      counted = Math.max(counted, until);
    }
    return sum;
  }
}
