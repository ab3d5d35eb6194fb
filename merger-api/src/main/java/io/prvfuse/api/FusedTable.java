package io.prvfuse.api;

import java.util.List;
import java.util.function.IntPredicate;

/**
 * The base run's bursts with the counters of all runs. It is a {@link Run} itself, so what reads a
 * trace reads a merge too. Its counters begin with the base's, in their order. It stays usable
 * while its runs are open; closing it leaves them open.
 */
public interface FusedTable extends Run {
  /** The run that gives the timeline. */
  Run base();

  /** The numbers of the runs that this merge matched to the base, in order. */
  List<Integer> otherRuns();

  /** The base, or one of {@link #otherRuns()}, by number. */
  Run run(int number);

  /** Fuses one thread's bursts, anew on each call. */
  @Override
  FusedBursts bursts(ThreadId thread);

  /** Tells which bursts of a thread of one of {@link #otherRuns()} have a pair in the base. */
  IntPredicate pairedIn(int run, ThreadId thread);

  /**
   * Whether a value may be an estimate: this merge was asked to make some, or an input is a merged
   * trace that holds some.
   */
  boolean mayHoldEstimates();

  /**
   * The counters whose values have intervals, if the merge was asked for them: those that it added,
   * and those of the base to which it gave some head's value.
   */
  List<String> countersWithIntervals();

  /**
   * The error to expect of each counter to which the merge gave some head's value, if it was asked
   * for estimates or intervals.
   */
  List<ExpectedError> expectedErrors();

  /** How much was matched. */
  MergeSummary summary();
}
