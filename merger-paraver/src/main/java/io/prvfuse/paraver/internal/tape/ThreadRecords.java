package io.prvfuse.paraver.internal.tape;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;

/** One thread's tape, unpacked: its events and Running states in time order. */
public final class ThreadRecords {
  /** In {@link #values}: no value at all, as opposed to a bad one. */
  public static final long ABSENT = -2;

  public final int size;
  public final long[] time;
  public final RecordShape[] shape;

  /** Where an event's values begin in {@link #values}; -1 if they were not kept. */
  public final int[] firstValue;

  public final long[] values;

  public final int running;
  public final long[] runningBegin;
  public final long[] runningEnd;

  /** The beginning and the end of each state in which tracing was off, in turn. */
  public final LongArrayList untraced = new LongArrayList();

  /**
   * Whether the thread has state records at all. Without any, all of its time counts as Running.
   */
  public final boolean hasStates;

  private final TapeCounts counts;
  private int event;
  private int value;
  private int state;
  private int withValues;
  private long clock;

  public ThreadRecords(Tape tape, BlockStore store, RecordShape[] shapes, long unitNs) {
    size = (int) tape.counts.events;
    time = new long[size];
    shape = new RecordShape[size];
    firstValue = new int[size];
    values = new long[(int) tape.counts.values];
    running = (int) tape.counts.running;
    runningBegin = new long[running];
    runningEnd = new long[running];
    counts = tape.counts;
    hasStates = tape.counts.states > 0;
    for (BlockStore.Block block : tape.blocks) {
      unpack(new ByteReader(store.get(block)), shapes, unitNs);
    }
    if (!isAscending(time)) {
      it.unimi.dsi.fastutil.Arrays.mergeSort(
          0, size, (a, b) -> Long.compare(time[a], time[b]), this::swapEvents);
    }
    if (!isAscending(runningBegin)) {
      LongArrays.radixSort(runningBegin, runningEnd);
    }
  }

  /** About how many bursts the thread has. */
  public int expectedBursts() {
    return hasStates ? running : size / 2;
  }

  /** The most reads whose counts the thread can give. */
  public int expectedReads() {
    return withValues;
  }

  public boolean has(Trait trait) {
    return trait.isIn(counts.traits);
  }

  /** Whether more gaps lie between the Running states than calls, flushes and the like can fill. */
  public boolean hasUnexplainedGaps() {
    int gaps = 0;
    for (int next = 1; next < running; next++) {
      gaps += runningBegin[next] > runningEnd[next - 1] ? 1 : 0;
    }
    return gaps > counts.busyStates;
  }

  private void unpack(ByteReader in, RecordShape[] shapes, long unitNs) {
    while (in.hasMore()) {
      int code = (int) in.unsigned();
      clock += in.signed() * unitNs;
      if (code >= TapeSegment.FIRST_EVENT) {
        unpackEvent(in, shapes[(code - TapeSegment.FIRST_EVENT) >> 1], (code & 1) != 0);
      } else if (code == TapeSegment.RUNNING) {
        runningBegin[state] = clock;
        runningEnd[state++] = clock + in.unsigned() * unitNs;
      } else if (code == TapeSegment.UNTRACED) {
        untraced.add(clock);
        untraced.add(clock + in.unsigned() * unitNs);
      }
    }
  }

  private void unpackEvent(ByteReader in, RecordShape kind, boolean hasValues) {
    time[event] = clock;
    shape[event] = kind;
    firstValue[event++] = hasValues ? value : -1;
    if (hasValues) {
      int end = value + kind.measureTypes.length;
      in.minusOne(values, value, end);
      withValues++;
      value = end;
    }
  }

  private void swapEvents(int a, int b) {
    LongArrays.swap(time, a, b);
    ObjectArrays.swap(shape, a, b);
    IntArrays.swap(firstValue, a, b);
  }

  private static boolean isAscending(long[] times) {
    for (int i = 1; i < times.length; i++) {
      if (times[i] < times[i - 1]) {
        return false;
      }
    }
    return true;
  }
}
