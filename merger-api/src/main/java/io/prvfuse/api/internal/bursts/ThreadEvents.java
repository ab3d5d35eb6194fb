package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.merged.MergeMarks;
import java.util.function.Supplier;

/**
 * What one thread did, in the words that all trace formats share. A format gets one from {@link
 * BurstCutter#newThread}, tells it the events, and hands it to {@link BurstCutter#cut}.
 *
 * <p>Times are nanoseconds from the trace's start, and never negative. Events of one kind must come
 * in the order of their times; the kinds need not be interleaved. Each kind goes into columns of
 * its own, so an event costs no object.
 */
public final class ThreadEvents {
  final ThreadId thread;
  final Calls calls;
  final Reads reads;
  final States states;
  final Functions functions = new Functions();
  final Polls polls = new Polls();
  final MergeMarks.Marks statuses = new MergeMarks.Marks();
  final MergeMarks.Marks origins = new MergeMarks.Marks();
  Supplier<Messages> messages = Messages::new;
  boolean beginsMidRun;

  ThreadEvents(ThreadId thread, Calls calls, Reads reads, States states) {
    this.thread = thread;
    this.calls = calls;
    this.reads = reads;
    this.states = states;
  }

  /**
   * The thread enters an MPI call, which ends a burst. A call inside another is ignored, and the
   * last exit before the next entry counts.
   *
   * @param site from {@link Sites#call}
   */
  public void enterCall(long timeNs, int site, CallKind kind) {
    calls.enter(timeNs, site, kind);
  }

  /** The thread leaves an MPI call, which begins a burst. */
  public void leaveCall(long timeNs) {
    calls.leave(timeNs);
  }

  /** The call that was entered last moves these bytes too, apart from its {@link #messages}. */
  public void callBytes(long bytes) {
    calls.addBytes(bytes);
  }

  /**
   * The communicator of the collective that was entered last.
   *
   * @param key made from its members, so that it is the same in every run and on every rank
   */
  public void communicator(long key) {
    calls.setCommunicator(key);
  }

  /** Whether the call that ended the last burst was entered at this time. */
  public boolean enteredCallAt(long timeNs) {
    return calls.enteredAt(timeNs);
  }

  /**
   * Callers that come without a call. They lie deeper than those of a call that was entered at this
   * time, or else name the Running state that ends here.
   *
   * @param site from {@link Sites#withoutCall}
   */
  public void callers(long timeNs, int site) {
    calls.addCallers(timeNs, site);
  }

  /**
   * The thread reads its counters. A read inside a burst ends a piece, and one at a burst's end
   * belongs to its last piece. Reads at one time are added up.
   *
   * @param counters for each value, an index into the run's counters; negative to skip the value
   * @param counts from {@code first} on, what each counter counted since the thread's previous
   *     read; negative if that is not known. The array is not kept.
   */
  public void read(long timeNs, int[] counters, long[] counts, int first) {
    reads.add(timeNs, counters, counts, first);
  }

  /**
   * The thread reads what was counted inside a call. That is no burst's, so only its time counts.
   */
  public void readInCall(long timeNs) {
    reads.pass(timeNs);
  }

  /** A set of counters is started, so zeros at this time are no sign that it does not count. */
  public void startCounters(long timeNs) {
    reads.start(timeNs);
  }

  /**
   * The thread works during this time, which may have no length. States come in the order of their
   * beginnings. If a thread is given none at all, all of its time between calls is work. The bursts
   * of a thread that has no calls are these states.
   */
  public void running(long beginNs, long endNs) {
    states.addRunning(beginNs, endNs);
  }

  /**
   * The thread switched tracing off for this time. A burst that overlaps it may be several bursts
   * and calls in one, so it has no counts and is never paired. All of {@link #untracedState} holds
   * too.
   */
  public void untraced(long beginNs, long endNs) {
    states.addSwitchedOff(beginNs, endNs);
    states.addUntraced(beginNs, endNs);
  }

  /**
   * The thread was not traced during this time, whoever caused that. Its counters went on, so work
   * whose read covers some of the time has no counts. Such states may come in any order.
   */
  public void untracedState(long beginNs, long endNs) {
    states.addUntraced(beginNs, endNs);
  }

  /**
   * The thread enters a function. A piece is named after the function that runs at its beginning.
   *
   * @param function from {@link Sites#function}
   */
  public void enterFunction(long timeNs, int function) {
    functions.enter(timeNs, function);
  }

  /** The thread leaves the function that it entered last. */
  public void leaveFunction(long timeNs) {
    functions.leave(timeNs);
  }

  /**
   * A test or probe completes nothing. It is no call, and the first in a burst begins the tail.
   *
   * @param kind from 0 to 31; it matters only to {@link #pollsReported}
   */
  public void failedPoll(long timeNs, int kind) {
    polls.add(timeNs, kind, 0, 0);
  }

  /**
   * A poll succeeds, and a tracer that does not record every failed poll says how many of that kind
   * there were since the last success, and how long they took. Both numbers are positive.
   */
  public void pollsReported(long timeNs, int kind, long count, long lengthNs) {
    polls.add(timeNs, kind, count, lengthNs);
  }

  /** The thread's messages. They are asked for at most once, and maybe after the run is closed. */
  public void messages(Supplier<Messages> unpacker) {
    messages = unpacker;
  }

  /** In a merged trace, the code of a run's status for the head or tail that begins here. */
  public void status(long timeNs, int run, long code) {
    statuses.add(timeNs, run, code);
  }

  /**
   * In a merged trace, where a counter of the head or tail that begins here came from, if the
   * statuses do not imply it.
   *
   * @param mark as in {@link io.prvfuse.api.internal.columns.Origins}
   */
  public void origin(long timeNs, int counter, long mark) {
    origins.add(timeNs, counter, mark);
  }

  /** The tracer left most calls out, so the bursts are the Running states if there are states. */
  public void callsAreLeftOut() {
    calls.leftOut = true;
  }

  /** The calls that were left out since the last such report took this long. */
  public void timeInCalls(long timeNs, long lengthNs) {
    calls.addTimeInCalls(timeNs, lengthNs);
  }

  /** The trace was cut from a longer one, so some of what it reports happened before its start. */
  public void beginsMidRun() {
    beginsMidRun = true;
  }
}
