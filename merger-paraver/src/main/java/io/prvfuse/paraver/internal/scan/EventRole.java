package io.prvfuse.paraver.internal.scan;

import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.labels.CounterCatalog;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.RecordShape;

/** What the scanner keeps of an event. */
enum EventRole {
  /** The event is skipped. */
  IGNORED,
  /** The type goes into the record's {@link RecordShape}, and the value onto the tape. */
  MEASURE,
  /** Both type and value go into the shape. */
  STRUCTURE,
  /** A caller's function, which goes into the shape too. */
  CALLER,
  /** A count of failed polls, whose role depends on its value; see {@link #given}. */
  POLL_COUNT,
  /** The system's clock, which may tie the trace to the calendar. */
  CLOCK,
  /** Only the fact that the thread has such an event is kept. */
  ACCELERATOR;

  /** A count of 0 polls marks the first that failed, and any other count is a measure. */
  EventRole given(long value) {
    if (this != POLL_COUNT) {
      return this;
    }
    return value == 0 ? STRUCTURE : MEASURE;
  }

  boolean isInShape() {
    return this == STRUCTURE || this == CALLER;
  }

  static EventRole of(long type, Labels labels) {
    if (EventTypes.isDeltaCounter(type)
        || CounterCatalog.isAbsolute(type, labels)
        || EventTypes.isUncore(type)
        || EventTypes.describesCall(type)
        || isTimeInPolls(type, labels)
        || isTimeInCalls(type, labels)) {
      return MEASURE;
    }
    if (EventTypes.isPollCount(type)) {
      return POLL_COUNT;
    }
    if (type == EventTypes.RAW_CLOCK) {
      return CLOCK;
    }
    if (EventTypes.isAccelerator(type)) {
      return ACCELERATOR;
    }
    if (EventTypes.isCaller(type)) {
      return CALLER;
    }
    return isStructure(type) ? STRUCTURE : IGNORED;
  }

  /** Extrae before 3.7 used the same types for the time outside the polls. */
  private static boolean isTimeInPolls(long type, Labels labels) {
    return EventTypes.isPollTime(type) && !labels.type(type).contains("outside");
  }

  /** The statistics have other numbers in each version of Extrae. No other of them is kept. */
  private static boolean isTimeInCalls(long type, Labels labels) {
    return EventTypes.isCallStatistic(type) && labels.type(type).equals("Elapsed time in MPI");
  }

  private static boolean isStructure(long type) {
    return EventTypes.isCall(type)
        || EventTypes.isCallerLine(type)
        || EventTypes.isFunction(type)
        || EventTypes.isSetChange(type)
        || EventTypes.isStatus(type)
        || EventTypes.isOrigin(type)
        || EventTypes.isPlaceholderMark(type)
        || type == EventTypes.APPLICATION
        || type == EventTypes.TRACING_ENABLED
        || type == EventTypes.TRACING_MODE;
  }
}
