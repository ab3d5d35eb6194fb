package io.prvfuse.paraver.internal.tape;

/** How much a tape holds, so that unpacking it allocates once. */
public final class TapeCounts {
  public long events;
  public long values;
  long running;
  public long messages;

  /** All state records, Running or not. */
  public long states;

  void add(TapeCounts more) {
    events += more.events;
    values += more.values;
    running += more.running;
    messages += more.messages;
    states += more.states;
  }

  void clear() {
    events = 0;
    values = 0;
    running = 0;
    messages = 0;
    states = 0;
  }
}
