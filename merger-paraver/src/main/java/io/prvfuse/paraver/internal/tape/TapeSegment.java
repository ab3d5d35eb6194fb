package io.prvfuse.paraver.internal.tape;

import io.prvfuse.api.internal.ByteWriter;

/**
 * One thread's records of one chunk, packed. Each is a code, the time since the record before, and
 * the code's fields. {@link ThreadRecords} reads them. Indexes store these bytes, so a change here
 * needs a new layout number in {@code IndexFile}.
 */
public final class TapeSegment {
  /** No fields: it only moves the clock. */
  static final int CLOCK = 0;

  /** A Running state: its length. */
  static final int RUNNING = 1;

  /** A message's peer, size and tag. A receive begins with when it was sent and received. */
  static final int SEND = 2;

  static final int RECEIVE = 3;

  /** A state in which tracing is off: its length. */
  static final int UNTRACED = 4;

  /**
   * The code of an event is this number plus twice its shape's id, plus 1 if its values follow.
   * Each value is stored plus 1, so that 0 can stand for a bad value.
   */
  static final int FIRST_EVENT = 6;

  final ByteWriter bytes = new ByteWriter(64);
  public final TapeCounts counts = new TapeCounts();
  public long cpu = -1;
  long firstTime;
  long clock;

  /** The time of the last exit from a call, until the next entry; else -1. */
  private long leftCallAt = -1;

  private int lastSet = -1;
  boolean touched;

  void start(long time) {
    touched = true;
    firstTime = time;
    clock = time;
  }

  public void running(long begin, long end) {
    record(RUNNING, begin);
    bytes.unsigned(end - begin);
    counts.running++;
    counts.runningTime += end - begin;
  }

  public void untraced(long begin, long end) {
    record(UNTRACED, begin);
    bytes.unsigned(end - begin);
  }

  public void send(long time, int peer, long size, long tag) {
    record(SEND, time);
    message(peer, size, tag);
  }

  public void receive(long posted, long sent, long received, int peer, long size, long tag) {
    record(RECEIVE, posted);
    bytes.unsigned(ByteWriter.folded(sent - posted), ByteWriter.folded(received - posted));
    message(peer, size, tag);
  }

  private void message(int peer, long size, long tag) {
    bytes.unsigned(peer, size);
    bytes.signed(tag);
    counts.messages++;
  }

  /** Adds an event record. The array holds a value for each of its measured types. */
  public void event(RecordShape shape, long time, long[] values) {
    if (shape.structure.length > 0) {
      leftCallAt = shape.onlyLeavesCall ? time : -1;
    }
    // What was counted inside a call belongs to no burst, and is half of a trace's values.
    int count = leftCallAt == time && shape.onlyDeltas ? 0 : shape.measureTypes.length;
    record(FIRST_EVENT + 2 * shape.id + (count > 0 ? 1 : 0), time);
    if (count > 0) {
      bytes.plusOne(values, count);
    }
    counts.events++;
    counts.values += count;
    counts.traits |= shape.traits;
    if (shape.counterSet != lastSet && shape.counterSet >= 0) {
      lastSet = shape.counterSet;
      counts.counterSets.set(lastSet);
    }
  }

  void clear() {
    bytes.clear();
    counts.clear();
    leftCallAt = -1;
    lastSet = -1;
    touched = false;
  }

  private void record(int code, long time) {
    bytes.unsigned(code, ByteWriter.folded(time - clock));
    clock = time;
  }
}
