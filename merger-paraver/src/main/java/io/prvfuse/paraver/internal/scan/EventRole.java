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
  /** As structure if the value is 0, which marks the first failed poll. */
  POLL_COUNT,
  /** The system's clock, which may tie the trace to the calendar. */
  CLOCK;

  static EventRole of(long type, Labels labels) {
    if (EventTypes.isDeltaCounter(type)
        || CounterCatalog.isAbsolute(type, labels)
        || EventTypes.isUncore(type)
        || EventTypes.describesCall(type)) {
      return MEASURE;
    }
    if (EventTypes.isPollCount(type)) {
      return POLL_COUNT;
    }
    if (type == EventTypes.RAW_CLOCK) {
      return CLOCK;
    }
    return isStructure(type) ? STRUCTURE : IGNORED;
  }

  private static boolean isStructure(long type) {
    return EventTypes.isCall(type)
        || EventTypes.isCaller(type)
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
