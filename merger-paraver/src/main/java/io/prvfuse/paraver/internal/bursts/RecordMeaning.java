package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.internal.bursts.CallKind;
import io.prvfuse.api.internal.bursts.Sites;
import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.labels.CodeNames;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.RecordShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What the records of one shape say in the words of {@link ThreadEvents}, apart from their reads.
 * It is worked out once for each shape, so that no event type is looked at for each record.
 */
final class RecordMeaning {
  /** The methods of {@link ThreadEvents}, or the halves of one that two events make up. */
  enum Verb {
    ENTER_CALL,
    LEAVE_CALL,
    CALLERS,
    CALL_BYTES,
    COMMUNICATOR,
    ENTER_FUNCTION,
    LEAVE_FUNCTION,
    TRACING,
    START_COUNTERS,
    FAILED_POLL,
    POLL_COUNT,
    POLL_TIME,
    TIME_IN_CALLS,
    STATUS,
    ORIGIN
  }

  /**
   * One thing that a record says.
   *
   * @param subject the site, function, kind of poll, run or counter that it is about
   * @param value the event's value; for a measured one, its place among the record's values
   */
  record Step(Verb verb, int subject, long value, CallKind kind) {
    Step(Verb verb, int subject, long value) {
      this(verb, subject, value, CallKind.OTHER);
    }
  }

  private final CodeNames names;
  private final Sites sites;
  private final Map<Long, Integer> originCounters;
  private final boolean usesPollReports;

  /**
   * The meanings in one trace.
   *
   * @param originCounters the counter that each origin event speaks of, by the event's type
   * @param usesPollReports whether to pass on how long failed polls took
   */
  RecordMeaning(
      Labels labels, Sites sites, Map<Long, Integer> originCounters, boolean usesPollReports) {
    names = new CodeNames(labels);
    this.sites = sites;
    this.originCounters = originCounters;
    this.usesPollReports = usesPollReports;
  }

  /** The steps of each shape, by its id. */
  Step[][] of(RecordShape[] shapes) {
    return Arrays.stream(shapes).map(this::of).toArray(Step[][]::new);
  }

  private Step[] of(RecordShape shape) {
    List<Step> steps = new ArrayList<>();
    List<String> callers = names.callers(shape.structure);
    for (int i = 0; i < shape.structure.length; i += 2) {
      addStructure(steps, shape.structure[i], shape.structure[i + 1], callers);
    }
    if (!callers.isEmpty() && !shape.entersCall()) {
      steps.add(new Step(Verb.CALLERS, sites.withoutCall(callers), 0));
    }
    for (int i = 0; i < shape.measureTypes.length; i++) {
      addMeasure(steps, shape.measureTypes[i], i);
    }
    return steps.toArray(Step[]::new);
  }

  private void addStructure(List<Step> steps, long type, long value, List<String> callers) {
    if (EventTypes.isCall(type)) {
      steps.add(value == 0 ? new Step(Verb.LEAVE_CALL, 0, 0) : entry(type, value, callers));
    } else if (EventTypes.isFunction(type)) {
      steps.add(
          value == 0
              ? new Step(Verb.LEAVE_FUNCTION, 0, 0)
              : new Step(Verb.ENTER_FUNCTION, sites.function(names.function(type, value)), 0));
    } else if (type == EventTypes.TRACING_ENABLED) {
      steps.add(new Step(Verb.TRACING, 0, value));
    } else if (EventTypes.isSetChange(type)) {
      steps.add(new Step(Verb.START_COUNTERS, 0, 0));
    } else if (EventTypes.isPollCount(type)) {
      steps.add(new Step(Verb.FAILED_POLL, pollKind(type), 0));
    } else if (EventTypes.isStatus(type) && value != 0) {
      steps.add(new Step(Verb.STATUS, (int) (type - EventTypes.BURST_ID), value));
    } else if (originCounters.containsKey(type) && value != 0) {
      steps.add(new Step(Verb.ORIGIN, originCounters.get(type), value));
    }
  }

  private Step entry(long type, long call, List<String> callers) {
    boolean collective = EventTypes.isBlockingCollective(type, call);
    int site = sites.call(names.call(type, call), callers, collective);
    CallKind local = EventTypes.entersInit(type, call) ? CallKind.INITIALISES : CallKind.OTHER;
    CallKind kind = EventTypes.entersCommunication(type, call) ? CallKind.COMMUNICATES : local;
    return new Step(Verb.ENTER_CALL, site, 0, kind);
  }

  private void addMeasure(List<Step> steps, long type, int place) {
    if (EventTypes.isCallBytes(type)) {
      steps.add(new Step(Verb.CALL_BYTES, 0, place));
    } else if (type == EventTypes.COMMUNICATOR) {
      steps.add(new Step(Verb.COMMUNICATOR, 0, place));
    } else if (EventTypes.isCallStatistic(type)) {
      steps.add(new Step(Verb.TIME_IN_CALLS, 0, place));
    } else if (usesPollReports && EventTypes.isPollCount(type)) {
      steps.add(new Step(Verb.POLL_COUNT, pollKind(type), place));
    } else if (usesPollReports && EventTypes.isPollTime(type)) {
      steps.add(new Step(Verb.POLL_TIME, pollKind(type - 1), place));
    }
  }

  /** The types that count polls differ in their last five bits. */
  private static int pollKind(long countType) {
    return (int) (countType % Integer.SIZE);
  }
}
