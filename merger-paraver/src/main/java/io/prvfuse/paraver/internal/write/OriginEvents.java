package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.merged.ImpliedOrigin;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The origins of one counter's values on a thread, where the statuses do not imply them. */
final class OriginEvents {
  private static final Part[] PARTS = Part.values();

  final int counter;

  /** The origin event that is in force; 0 for none. */
  int inForce;

  private final BurstColumns fused;
  private final BurstColumns base;
  private final boolean isOfMergedBase;

  /** For each head and tail, its mark if that needs an event. Empty if none does. */
  private short[] marks = {};

  private OriginEvents(MergedTypes types, BurstColumns fused, BurstColumns base, int counter) {
    this.counter = counter;
    this.fused = fused;
    this.base = base;
    isOfMergedBase = types.baseHasIds() && types.isOfBase(counter);
    Stream.of(PARTS).forEach(this::find);
  }

  /** Those of the counters that need an event somewhere on the thread. */
  static OriginEvents[] of(MergedTypes types, BurstColumns fused, BurstColumns base) {
    return IntStream.range(0, types.counters.size())
        .filter(counter -> types.originTypes[counter] != 0)
        .filter(counter -> fused.origins.hasEstimates() || fused.origins.hasMarks(counter))
        .mapToObj(counter -> new OriginEvents(types, fused, base, counter))
        .filter(events -> events.marks.length > 0)
        .toArray(OriginEvents[]::new);
  }

  /** The value of a part's event; 0 if it needs none. */
  int mark(int burst, Part part) {
    return marks[2 * burst + part.ordinal()];
  }

  private void find(Part part) {
    int first = fused.origins.providers(counter)[0];
    byte[] codes = (part == Part.HEAD ? fused.statuses : fused.tailStatuses).get(first);
    for (int burst = 0; burst < fused.size; burst++) {
      if (part == Part.TAIL && !fused.hasTail(burst)) {
        continue;
      }
      int mark = fused.origins.mark(counter, burst, part);
      // Nearly every value was measured by its first provider, whose status then says so.
      boolean isUsual =
          mark == first && !isOfMergedBase && codes != null && isMeasured(codes[burst]);
      if (!isUsual && needsEvent(burst, part, mark)) {
        marks = marks.length == 0 ? new short[2 * fused.size] : marks;
        marks[2 * burst + part.ordinal()] = (short) mark;
      }
    }
  }

  private static boolean isMeasured(byte status) {
    return status >= Status.CONFIRMED.code() && status <= Status.DIFFERS.code();
  }

  private boolean needsEvent(int burst, Part part, int mark) {
    if (isOfMergedBase) {
      // The statuses that a merged base holds cannot be changed, so they imply nothing for a value
      // that is new. The old values have their events, unless the base's status is new.
      if (base.count(counter, burst, part) == BurstTable.MISSING) {
        return fused.count(counter, burst, part) != BurstTable.MISSING;
      }
      if (mark != base.baseOfMerge || base.statuses.containsKey(mark)) {
        return false;
      }
    }
    return mark != ImpliedOrigin.of(fused, counter, burst, part)
        && fused.count(counter, burst, part) != BurstTable.MISSING;
  }
}
