package io.prvfuse.paraver.internal.write;

import io.prvfuse.paraver.internal.text.TextBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The records of one range, by time and then by thread: a binary heap of the threads' cursors. */
final class AddedEventQueue {
  private final AddedEventCursor[] cursors;
  private final byte[][] prefixes;
  private final AddedSlots slots;

  // The heap keeps times beside the indexes, so that sifting touches no cursor.
  private final long[] times;
  private final int[] order;

  /**
   * Orders the cursors.
   *
   * @param prefixes each thread's text before the time
   */
  AddedEventQueue(List<AddedEventCursor> all, byte[][] prefixes, AddedSlots slots) {
    this.prefixes = prefixes;
    this.slots = slots;
    cursors =
        all.stream()
            .sorted(Comparator.comparingInt(cursor -> cursor.thread))
            .toArray(AddedEventCursor[]::new);
    order = IntStream.range(0, cursors.length).toArray();
    times = new long[cursors.length];
    for (int at = cursors.length - 1; at >= 0; at--) {
      sink(at, at);
    }
  }

  /** The time of the next record; {@link Long#MAX_VALUE} after the last. */
  long nextTime() {
    return times.length == 0 ? Long.MAX_VALUE : times[0];
  }

  void writeNext(TextBuffer out) {
    AddedEventCursor cursor = cursors[order[0]];
    cursor.writeTo(out, prefixes[cursor.thread], slots);
    sink(0, order[0]);
  }

  /** Puts a cursor at a place in the heap, or as far below it as it belongs. */
  private void sink(int from, int index) {
    long time = cursors[index].time;
    int at = from;
    for (int child = 2 * at + 1; child < times.length; child = 2 * at + 1) {
      // Which child is first cannot be predicted, so it is worked out without a branch.
      int sibling = Math.min(child + 1, times.length - 1);
      child += isBefore(times[sibling], order[sibling], times[child], order[child]);
      if (isBefore(times[child], order[child], time, index) == 0) {
        break;
      }
      times[at] = times[child];
      order[at] = order[child];
      at = child;
    }
    times[at] = time;
    order[at] = index;
  }

  /** 1 or 0. The indexes decide between equal times, as the borrow of a subtraction. */
  private static int isBefore(long time, int index, long otherTime, int otherIndex) {
    return (int) ((time - otherTime + ((index - otherIndex) >> 31)) >>> 63);
  }
}
