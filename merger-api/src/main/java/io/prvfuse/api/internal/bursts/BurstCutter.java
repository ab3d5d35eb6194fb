package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.PieceColumns;
import io.prvfuse.api.internal.merged.MergeMarks;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Cuts the threads of one run into bursts. A format's {@link io.prvfuse.api.Run} holds one, and
 * needs nothing else to give its bursts. Safe for several threads.
 *
 * <pre>{@code
 * ThreadEvents events = cutter.newThread(thread, expectedCalls);
 * // Tell it the thread's events.
 * return cutter.cut(events);
 * }</pre>
 */
public final class BurstCutter {
  /** More than a month of cycles between two reads: such a count is a fault of the recording. */
  public static final long IMPOSSIBLE_COUNT = 10_000_000_000_000_000L;

  private final Sites sites;
  private final int counters;
  private final long impossibleCount;
  private final ImpossibleCounts impossible;
  private final StoppedCounters stopped;
  private final Optional<MergeMarks> merge;

  /**
   * A cutter for a run's threads.
   *
   * @param provenance what went into the run, if it is a merge
   * @param impossibleCount the lowest count that is taken for a fault; at most {@link
   *     #IMPOSSIBLE_COUNT}
   */
  public BurstCutter(
      Sites sites, List<Counter> counters, Optional<Provenance> provenance, long impossibleCount) {
    this.sites = sites;
    this.counters = counters.size();
    this.impossibleCount = impossibleCount;
    merge = provenance.map(inputs -> new MergeMarks(inputs, counters));
    Predicate<String> isOwn =
        name ->
            provenance.map(inputs -> inputs.runsWith(name).contains(inputs.baseRun())).orElse(true);
    impossible = new ImpossibleCounts(counters, isOwn);
    stopped = new StoppedCounters(counters, isOwn);
  }

  /**
   * A thread with no events yet.
   *
   * @param expectedBursts the room to begin with; too little only costs time
   */
  public ThreadEvents newThread(ThreadId thread, int expectedBursts) {
    return newThread(thread, expectedBursts, expectedBursts);
  }

  /** The same for a format that also knows about how many reads there are. */
  public ThreadEvents newThread(ThreadId thread, int expectedBursts, int expectedReads) {
    return new ThreadEvents(
        thread,
        new Calls(sites, expectedBursts),
        new Reads(counters, expectedReads, impossibleCount, impossible.newThread(thread)),
        new States(expectedBursts));
  }

  /** The bursts of a thread. The events are used up. */
  public BurstColumns cut(ThreadEvents events) {
    long[] untracedNs = events.states.untracedNs();
    events.reads.finish();
    BurstBounds bounds = events.calls.bounds(events.thread, events.states);
    BitSet waiting =
        bounds.fromStates()
            ? new BitSet()
            : UnmarkedWaiting.find(events.polls, bounds, sites.sites(), events.beginsMidRun);
    PieceCutter cutter =
        new PieceCutter(bounds, events.reads, events.polls, waiting, sites.functions());
    PieceColumns pieces = cutter.cut();
    events.functions.name(pieces);
    events.states.measure(pieces);
    cutter.forgetUntraced(untracedNs);
    stopped.remove(events.thread, events.reads.zeros, cutter.readOfPiece, pieces);
    if (bounds.fromStates()) {
      Functions.nameStates(bounds, cutter.firstPiece, pieces, sites);
    }
    Supplier<Messages> messages = bounds.hasCalls() ? events.messages : Messages::new;
    CallColumns calls =
        new CallColumns(
            sites.sites(),
            bounds.site(),
            bounds.communicator(),
            () -> new MessageLinker(bounds).link(messages.get()));
    BurstColumns bursts =
        new BurstColumns(
            events.thread,
            bounds.fromStates(),
            cutter.firstPiece,
            cutter.firstTailPiece,
            pieces,
            calls);
    bursts.tracingOffNs = untracedNs;
    bursts.mpiNsBefore = events.calls.timeInCalls(bounds);
    events.states.markSwitchedOff(bursts);
    merge.ifPresent(marks -> marks.read(events.statuses, events.origins, bursts));
    return bursts;
  }

  /** What was odd about the threads that were cut so far, in sentences for the user. */
  public List<String> warnings(Path trace) {
    return Stream.concat(impossible.warning(trace).stream(), stopped.warning(trace).stream())
        .toList();
  }
}
