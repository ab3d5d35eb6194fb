package io.prvfuse.paraver;

/** How much a tape holds, so that unpacking it allocates once. */
final class TapeCounts {
  long events;
  long values;
  long running;
  long messages;

  /** All state records, Running or not. */
  long states;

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
