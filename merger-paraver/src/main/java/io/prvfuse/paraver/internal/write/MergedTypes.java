package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.format.EventTypes;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The event types of a merged trace. A fused counter keeps its usual type where that is free. */
public final class MergedTypes {
  // Renumbered counters stay among the native ones, so that every tool takes them for counters.
  private static final long FIRST_SPARE = 44999000;

  public final ParaverRun base;
  public final Provenance provenance;
  final List<Counter> counters;

  /** The type of each of {@link #counters}. */
  final long[] counterTypes;

  /** The type of each counter's origin event; 0 for a copy {@code NAME@N}, which needs none. */
  final long[] originTypes;

  /** The runs whose status the base does not hold yet. */
  final int[] newStatusRuns;

  /** The type that marks a line of placeholder zeros. A trace that is merged again gets another. */
  public final long placeholderMark;

  public MergedTypes(FusedTable fused) {
    base = paraverRun(fused.base());
    provenance = fused.provenance().orElseThrow();
    counters = fused.counters();
    List<Integer> held = base.provenance().map(Provenance::statusRuns).orElse(List.of());
    newStatusRuns =
        provenance.statusRuns().stream()
            .filter(run -> !held.contains(run))
            .mapToInt(run -> run)
            .toArray();
    placeholderMark = EventTypes.FIRST_PLACEHOLDER_MARK + provenance.inputs().size();
    Map<String, Long> origins = EventTypes.originTypes(provenance);
    originTypes =
        counters.stream().mapToLong(counter -> origins.getOrDefault(counter.name(), 0L)).toArray();
    counterTypes = new long[counters.size()];
    Set<Long> taken = new HashSet<>(base.labels().types());
    for (int counter = 0; counter < counterTypes.length; counter++) {
      counterTypes[counter] =
          isOfBase(counter) ? base.catalog().typeOf(counter) : freeType(fused, counter, taken);
      taken.add(counterTypes[counter]);
    }
  }

  public boolean isOfBase(int counter) {
    return counter < base.counters().size();
  }

  /** Whether the base is a merge itself, and so has burst ids. */
  boolean baseHasIds() {
    return base.provenance().isPresent();
  }

  public Map<String, Long> byName() {
    Map<String, Long> types = new LinkedHashMap<>();
    for (int counter = 0; counter < counterTypes.length; counter++) {
      types.put(counters.get(counter).name(), counterTypes[counter]);
    }
    return Collections.unmodifiableMap(types);
  }

  private long freeType(FusedTable fused, int counter, Set<Long> taken) {
    long type = usualType(fused, counters.get(counter).name());
    long spare = EventTypes.isDuplicate(type) ? type : FIRST_SPARE;
    while (taken.contains(type) || base.catalog().hasType(type)) {
      type = spare++;
    }
    return type;
  }

  private static long usualType(FusedTable fused, String name) {
    for (int number : fused.otherRuns()) {
      ParaverRun run = paraverRun(fused.run(number));
      int index = run.counterIndex(name);
      if (index >= 0) {
        long type = run.catalog().typeOf(index);
        return EventTypes.isDeltaCounter(type) ? type : type - EventTypes.DELTA_TO_ABSOLUTE;
      }
    }
    return EventTypes.FIRST_DUPLICATE;
  }

  private static ParaverRun paraverRun(Run run) {
    if (run instanceof ParaverRun read) {
      return read;
    }
    if (!(run instanceof FusedTable)) {
      throw new PrvfuseException(
          run.path(),
          "this run is not a Paraver trace, so its merge cannot be written as one.",
          "Write the merge in the format of its runs, or as a table.");
    }
    throw new IllegalArgumentException(
        "only runs that were read from traces can be written; write and read a merge before merging it again");
  }
}
