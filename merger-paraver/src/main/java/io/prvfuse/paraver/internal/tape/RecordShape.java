package io.prvfuse.paraver.internal.tape;

import io.prvfuse.paraver.internal.format.EventTypes;
import java.util.Arrays;

/**
 * An event record without its time and its measured values: the call, the callers, which counters
 * it reads, and so on. Millions of records share a few hundred shapes, so each is worked out once.
 */
public final class RecordShape {
  /** In {@link #counters}: a value that is not a counter of bursts. */
  public static final int NO_COUNTER = -1;

  final int id;

  /** The types of the measured values, in the record's order. */
  public final long[] measureTypes;

  /** Type and value of each structural event, in turn. */
  public final long[] structure;

  /** Whether the record leaves a call, and enters none. */
  public final boolean onlyLeavesCall;

  /** Whether all its values are counter deltas, which are of no use when they cover a call. */
  public final boolean onlyDeltas;

  public final boolean failedPoll;
  public final boolean changesSet;
  public final boolean placeholders;
  public final boolean describesCall;

  /** Whether the record gives a status or an origin, as those of a merged trace do. */
  public final boolean hasMergeMarks;

  /** The bits of the record's {@link Trait}s. */
  public final int traits;

  /**
   * A number for the list of types that the record reads; -1 if it may hold only zeros that measure
   * nothing.
   */
  final int counterSet;

  // The rest needs the whole trace's counters and labels; ShapeTable.resolve fills it in.

  /** For each measured value, its counter or {@link #NO_COUNTER}. */
  public int[] counters = {};

  public boolean readsCounters;

  /** Whether one of the counters is absolute. */
  public boolean readsTotals;

  /** Whether the record has functions or a switch of tracing. */
  public boolean changesContext;

  /** For each MPI event, the site that it enters, or -1 for an exit. */
  public int[] calls = {};

  /** The site of the record's callers if they stand without a call; else -1. */
  public int callersOnly = -1;

  /** For each function event, the function that it enters, or 0 for an exit. */
  public int[] functions = {};

  /** 1 if tracing is switched on, 0 if off, else -1. */
  public int tracing = -1;

  RecordShape(int id, long[] measureTypes, long[] structure, int counterSet) {
    this.id = id;
    this.measureTypes = measureTypes;
    this.structure = structure;
    onlyLeavesCall = has((type, value) -> EventTypes.isCall(type) && value == 0) && !entersCall();
    onlyDeltas = Arrays.stream(measureTypes).allMatch(EventTypes::isDeltaCounter);
    describesCall = Arrays.stream(measureTypes).anyMatch(EventTypes::describesCall);
    failedPoll = has((type, value) -> EventTypes.isPollCount(type));
    changesSet = has((type, value) -> EventTypes.isSetChange(type));
    placeholders = has((type, value) -> EventTypes.isPlaceholderMark(type));
    hasMergeMarks =
        has(
            (type, value) ->
                value != 0 && (EventTypes.isStatus(type) || EventTypes.isOrigin(type)));
    boolean reads =
        !changesSet
            && !placeholders
            && !hasMergeMarks
            && Arrays.stream(measureTypes).anyMatch(RecordShape::isOfCore);
    this.counterSet = reads ? counterSet : -1;
    traits =
        Trait.CALLS.bitIf(entersCall())
            | Trait.COMMUNICATES.bitIf(has(EventTypes::entersCommunication))
            | Trait.INITIALISES.bitIf(has(EventTypes::entersInit))
            | Trait.READS_COUNTERS.bitIf(reads)
            | Trait.READS_UNCORE.bitIf(Arrays.stream(measureTypes).anyMatch(EventTypes::isUncore))
            | Trait.REPORTS_POLLS.bitIf(
                Arrays.stream(measureTypes).anyMatch(EventTypes::isPollTime))
            | Trait.RUNS_FUNCTIONS.bitIf(has((type, value) -> EventTypes.isFunction(type)))
            | Trait.SETS_MODE.bitIf(
                has((type, value) -> type == EventTypes.TRACING_MODE && value != 0));
  }

  private static boolean isOfCore(long measureType) {
    return !EventTypes.isUncore(measureType)
        && !EventTypes.describesCall(measureType)
        && !EventTypes.isPollTime(measureType)
        && !EventTypes.isPollCount(measureType);
  }

  /** A question about one structural event. */
  public interface EventTest {
    boolean test(long type, long value);
  }

  public boolean entersCall() {
    return has((type, value) -> EventTypes.isCall(type) && value != 0);
  }

  public boolean has(EventTest test) {
    for (int i = 0; i < structure.length; i += 2) {
      if (test.test(structure[i], structure[i + 1])) {
        return true;
      }
    }
    return false;
  }
}
