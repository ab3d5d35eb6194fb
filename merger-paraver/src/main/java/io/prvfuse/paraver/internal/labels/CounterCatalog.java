package io.prvfuse.paraver.internal.labels;

import io.prvfuse.api.Counter;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.paraver.internal.format.TraceFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A trace's counters by name, and the event types that carry them. */
public final class CounterCatalog {
  private final List<Counter> counters = new ArrayList<>();
  private final List<Long> firstTypes = new ArrayList<>();
  private final Map<Long, Integer> indexOfType = new HashMap<>();
  private final List<Long> unnamed = new ArrayList<>();

  /** Catalogues the labelled counters, then those that only the records hold. */
  public CounterCatalog(TraceFiles files, Labels labels, Collection<Long> recordedTypes) {
    Set<Long> types = new LinkedHashSet<>(labels.types());
    types.addAll(new TreeSet<>(recordedTypes));
    Map<String, Integer> indexOfName = new HashMap<>();
    for (long type : types) {
      if (EventTypes.isDeltaCounter(type)) {
        add(type, name(files, labels, type), indexOfName);
      }
    }
    Set<String> withDeltas =
        recordedTypes.stream()
            .filter(indexOfType::containsKey)
            .map(type -> counters.get(indexOf(type)).name())
            .collect(Collectors.toSet());
    for (long type : types) {
      if (isAbsolute(type, labels)) {
        Counter counter = name(files, labels, type);
        if (!withDeltas.contains(counter.name())) {
          add(type, counter, indexOfName);
        }
      }
    }
    if (counters.size() > Limits.COUNTERS) {
      throw new PrvfuseException(
          files.prv(),
          "the trace has "
              + counters.size()
              + " counters, and the limit is "
              + Limits.COUNTERS
              + ".",
          "Filter out the counters that you do not need.");
    }
  }

  /**
   * Whether a type holds running totals. Extrae also uses types from 45000000 for getrusage, so
   * there the label decides.
   */
  public static boolean isAbsolute(long type, Labels labels) {
    long million = type / 1000000;
    return (million == 43 || million == 45)
        && (CounterLabel.isAbsolute(labels.type(type))
            || (million == 43 && labels.type(type).isEmpty()));
  }

  public List<Counter> counters() {
    return Collections.unmodifiableList(counters);
  }

  /** The counter that a type carries, or -1. */
  public int indexOf(long type) {
    return indexOfType.getOrDefault(type, -1);
  }

  public long typeOf(int counter) {
    return firstTypes.get(counter);
  }

  public boolean hasType(long type) {
    return indexOfType.containsKey(type);
  }

  /** The types that have neither a label nor a preset's number. */
  public List<Long> unnamed() {
    return unnamed;
  }

  private void add(long type, Counter counter, Map<String, Integer> indexOfName) {
    if (indexOfName.putIfAbsent(counter.name(), counters.size()) == null) {
      counters.add(counter);
      firstTypes.add(type);
    }
    indexOfType.put(type, indexOfName.getOrDefault(counter.name(), -1));
  }

  private Counter name(TraceFiles files, Labels labels, long type) {
    if (!labels.type(type).isEmpty()) {
      return CounterLabel.parse(labels.type(type));
    }
    long delta = EventTypes.isDeltaCounter(type) ? type : type - EventTypes.DELTA_TO_ABSOLUTE;
    Optional<String> preset = KnownNames.preset(delta);
    if (preset.isPresent()) {
      return new Counter(preset.get(), "");
    }
    unnamed.add(type);
    // Before Extrae 4, a native counter's number could mean another counter in the next run.
    // The trace's name keeps two such counters from being taken for the same one.
    boolean stable = delta >= EventTypes.FIRST_NATIVE;
    String trace = files.stem().replaceAll("[^\\w.-]", "_");
    return new Counter("counter_" + delta + (stable ? "" : "_of_" + trace), "");
  }
}
