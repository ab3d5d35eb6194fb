package io.prvfuse.paraver.internal.tape;

import java.util.BitSet;

/**
 * How much a tape holds, so that unpacking it allocates once, and what kind of thread it is from.
 */
public final class TapeCounts {
  public long events;
  public long values;
  public long running;
  public long messages;

  /** All state records, Running or not. */
  public long states;

  /** The states that are neither Running nor Idle, such as a call or a flush. */
  public long busyStates;

  /** The length of the Running states, in the trace's unit. */
  public long runningTime;

  /** The bits of the thread's {@link Trait}s. */
  public int traits;

  /** The {@link RecordShape#counterSet}s that the thread read. */
  public BitSet counterSets = new BitSet();

  void add(TapeCounts more) {
    events += more.events;
    values += more.values;
    running += more.running;
    messages += more.messages;
    states += more.states;
    busyStates += more.busyStates;
    runningTime += more.runningTime;
    traits |= more.traits;
    counterSets.or(more.counterSets);
  }

  void clear() {
    events = 0;
    values = 0;
    running = 0;
    messages = 0;
    states = 0;
    busyStates = 0;
    runningTime = 0;
    traits = 0;
    counterSets.clear();
  }
}
