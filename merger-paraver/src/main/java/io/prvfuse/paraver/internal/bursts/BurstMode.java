package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import io.prvfuse.paraver.internal.tape.Trait;

/** Extrae's burst mode, which records the long bursts and leaves the MPI calls out. */
final class BurstMode {
  private BurstMode() {}

  /**
   * The first read after burst mode ends counts from the start of the run. Extrae always returns to
   * detail mode for MPI_Finalize, which shows the place if the mode events were filtered out.
   *
   * @param withAdded whether the values that a merge added at that time are as wrong
   */
  static void removeRunTotals(ThreadRecords events, boolean withAdded) {
    boolean hasModes = events.has(Trait.SETS_MODE);
    boolean switched = false;
    for (int event = 0; event < events.size; event++) {
      RecordShape shape = events.shape[event];
      switched |= hasModes ? setsDetailMode(shape) : shape.has(EventTypes::entersFinalize);
      if (switched && shape.readsCounters) {
        forget(events, event);
        for (int added = event - 1;
            withAdded && added >= 0 && events.time[added] == events.time[event];
            added--) {
          forget(events, added);
        }
        switched = false;
      }
    }
  }

  /**
   * Whether a thread was traced in burst mode, though a cut or a filter dropped the event that said
   * so. It makes no calls that move data, and either returns to detail mode for MPI_Finalize or has
   * gaps where the short bursts and the calls were.
   */
  static boolean showsIn(ThreadRecords events) {
    if (events.has(Trait.COMMUNICATES) || !events.has(Trait.CALLS)) {
      return false;
    }
    long switchedAt = -1;
    for (int event = 0; event < events.size; event++) {
      switchedAt = setsDetailMode(events.shape[event]) ? events.time[event] : switchedAt;
      if (switchedAt == events.time[event] && events.shape[event].has(EventTypes::entersFinalize)) {
        return true;
      }
    }
    return events.hasUnexplainedGaps();
  }

  private static boolean setsDetailMode(RecordShape shape) {
    return Trait.SETS_MODE.isIn(shape.traits)
        && shape.has(
            (type, value) -> type == EventTypes.TRACING_MODE && value == EventTypes.DETAIL_MODE);
  }

  private static void forget(ThreadRecords events, int event) {
    RecordShape shape = events.shape[event];
    for (int i = 0; events.firstValue[event] >= 0 && i < shape.counters.length; i++) {
      if (shape.counters[i] != RecordShape.NO_COUNTER) {
        events.values[events.firstValue[event] + i] = BurstTable.MISSING;
      }
    }
  }
}
