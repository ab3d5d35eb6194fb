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

  public final int id;

  /** The types of the measured values, in the record's order. */
  public final long[] measureTypes;

  /** Type and value of each structural event, in turn. */
  public final long[] structure;

  /** Whether the record leaves a call, and enters none. */
  public final boolean onlyLeavesCall;

  /** Whether all its values are counter deltas, which are of no use when they cover a call. */
  public final boolean onlyDeltas;

  public final boolean changesSet;
  public final boolean placeholders;

  /** The bits of the record's {@link Trait}s. */
  public final int traits;

  /**
   * A number for the list of types that the record reads; -1 if it may hold only zeros that measure
   * nothing.
   */
  final int counterSet;

  // The rest needs the whole trace's counters; ShapeTable.resolve fills it in.

  /** For each measured value, its counter or {@link #NO_COUNTER}. */
  public int[] counters = {};

  public boolean readsCounters;

  /** Whether one of the counters is absolute. */
  public boolean readsTotals;

  RecordShape(int id, long[] measureTypes, long[] structure, int counterSet) {
    this.id = id;
    this.measureTypes = measureTypes;
    this.structure = structure;
    onlyLeavesCall = has((type, value) -> EventTypes.isCall(type) && value == 0) && !entersCall();
    onlyDeltas = Arrays.stream(measureTypes).allMatch(EventTypes::isDeltaCounter);
    changesSet = has((type, value) -> EventTypes.isSetChange(type));
    placeholders = has((type, value) -> EventTypes.isPlaceholderMark(type));
    boolean hasMergeMarks =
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
            | Trait.READS_COUNTERS.bitIf(reads)
            | Trait.READS_UNCORE.bitIf(Arrays.stream(measureTypes).anyMatch(EventTypes::isUncore))
            | Trait.RUNS_FUNCTIONS.bitIf(has((type, value) -> EventTypes.isFunction(type)))
            | Trait.SETS_MODE.bitIf(
                has((type, value) -> type == EventTypes.TRACING_MODE && value != 0));
  }

  private static boolean isOfCore(long measureType) {
    return !EventTypes.isUncore(measureType)
        && !EventTypes.describesCall(measureType)
        && !EventTypes.isCallStatistic(measureType)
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
