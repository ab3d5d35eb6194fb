package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.paraver.internal.bursts.RecordMeaning.Step;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import java.util.function.LongUnaryOperator;

/** Translates one thread's records into events. Its counter values must be deltas by now. */
final class RecordTranslator {
  private static final long NEVER = -1;

  private final ThreadRecords records;
  private final ThreadEvents events;
  private final LongUnaryOperator communicatorKeys;
  private long leftCallAt = NEVER;
  private long tracingOffAt = NEVER;

  // A report of polls is a count and a time, which may stand in two records.
  private long reportedAt = NEVER;
  private long reportedPolls;
  private long reportedNs;

  RecordTranslator(ThreadRecords records, ThreadEvents events, LongUnaryOperator communicatorKeys) {
    this.records = records;
    this.events = events;
    this.communicatorKeys = communicatorKeys;
  }

  /**
   * Tells all events.
   *
   * @param meanings by the id of a shape
   */
  void translate(Step[][] meanings) {
    if (records.hasStates) {
      // A thread that never runs has states all the same.
      events.running(0, 0);
    }
    for (int state = 0; state < records.running; state++) {
      events.running(records.runningBegin[state], records.runningEnd[state]);
    }
    for (int at = 0; at < records.untraced.size(); at += 2) {
      events.untracedState(records.untraced.getLong(at), records.untraced.getLong(at + 1));
    }
    for (int record = 0; record < records.size; record++) {
      RecordShape shape = records.shape[record];
      translate(shape, meanings[shape.id], records.time[record], records.firstValue[record]);
    }
    switchTracing(Long.MAX_VALUE, true);
  }

  private void translate(RecordShape shape, Step[] steps, long now, int firstValue) {
    leftCallAt = shape.onlyLeavesCall ? now : leftCallAt;
    if (shape.readsCounters) {
      if (firstValue < 0 || leftCallAt == now) {
        events.readInCall(now);
      } else {
        events.read(now, shape.counters, records.values, firstValue);
      }
    }
    for (Step step : steps) {
      switch (step.verb()) {
        case ENTER_CALL -> events.enterCall(now, step.subject(), step.kind());
        case LEAVE_CALL -> events.leaveCall(now);
        case CALLERS -> events.callers(now, step.subject());
        case ENTER_FUNCTION -> events.enterFunction(now, step.subject());
        case LEAVE_FUNCTION -> events.leaveFunction(now);
        case TRACING -> switchTracing(now, step.value() != 0);
        case START_COUNTERS -> events.startCounters(now);
        case FAILED_POLL -> events.failedPoll(now, step.subject());
        case STATUS -> events.status(now, step.subject(), step.value());
        case ORIGIN -> events.origin(now, step.subject(), step.value());
        case TIME_IN_CALLS -> events.timeInCalls(now, Math.max(0, measured(step, firstValue)));
        case CALL_BYTES, COMMUNICATOR -> describeCall(step, now, measured(step, firstValue));
        case POLL_COUNT, POLL_TIME -> reportPolls(step, now, measured(step, firstValue));
      }
    }
  }

  private long measured(Step step, int firstValue) {
    return records.values[firstValue + (int) step.value()];
  }

  private void describeCall(Step step, long now, long value) {
    if (!events.enteredCallAt(now)) {
      return;
    }
    if (step.verb() == RecordMeaning.Verb.CALL_BYTES && value >= 0) {
      events.callBytes(value);
    } else if (value > 0) {
      events.communicator(communicatorKeys.applyAsLong(value));
    }
  }

  private void reportPolls(Step step, long now, long value) {
    if (now != reportedAt) {
      reportedAt = now;
      reportedPolls = 0;
      reportedNs = 0;
    }
    if (step.verb() == RecordMeaning.Verb.POLL_COUNT) {
      reportedPolls = value;
    } else {
      reportedNs = value;
    }
    if (reportedPolls > 0 && reportedNs > 0) {
      events.pollsReported(now, step.subject(), reportedPolls, reportedNs);
      reportedAt = NEVER;
    }
  }

  private void switchTracing(long now, boolean on) {
    if (on && tracingOffAt != NEVER) {
      events.untraced(tracingOffAt, now);
      tracingOffAt = NEVER;
    } else if (!on && tracingOffAt == NEVER) {
      tracingOffAt = now;
    }
  }
}
