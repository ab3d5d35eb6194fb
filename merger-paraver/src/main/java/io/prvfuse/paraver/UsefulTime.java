package io.prvfuse.paraver;

import io.prvfuse.api.internal.PieceColumns;

/** Measures how much of each piece lies in the Running state. */
final class UsefulTime {
  private UsefulTime() {}

  static void measure(Timeline timeline, PieceColumns pieces) {
    int state = 0;
    for (int piece = 0; piece < pieces.size; piece++) {
      long begin = pieces.beginNs[piece];
      long end = pieces.endNs[piece];
      while (state < timeline.running && timeline.runningEnd[state] <= begin) {
        state++;
      }
      long useful = timeline.hasStates ? overlap(timeline, state, begin, end) : end - begin;
      boolean adjacent = piece > 0 && pieces.endNs[piece - 1] == begin;
      boolean continues =
          adjacent
              && (!timeline.hasStates
                  || (state < timeline.running && timeline.runningBegin[state] < begin));
      pieces.usefulNs[piece] = useful;
      pieces.flags[piece] =
          (byte)
              ((useful > 0 ? PieceColumns.USEFUL : 0)
                  | (continues ? PieceColumns.CONTINUES_STATE : 0));
    }
  }

  private static long overlap(Timeline timeline, int firstState, long begin, long end) {
    long sum = 0;
    long counted = begin;
    for (int state = firstState;
        state < timeline.running && timeline.runningBegin[state] < end && counted < end;
        state++) {
      long until = Math.min(end, timeline.runningEnd[state]);
      sum += Math.max(0, until - Math.max(counted, timeline.runningBegin[state]));
      counted = Math.max(counted, until);
    }
    return sum;
  }
}
