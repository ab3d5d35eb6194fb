package io.prvfuse.paraver.internal.labels;

import io.prvfuse.paraver.internal.format.EventTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The names of a trace's calls, callers and functions. */
public record CodeNames(Labels labels) {
  /** The resolved callers among a record's types and values, innermost first. */
  public List<String> callers(long[] structure) {
    Map<Long, String> names = new TreeMap<>();
    Map<Long, String> lines = new HashMap<>();
    for (int i = 0; i < structure.length; i += 2) {
      long type = structure[i];
      String label = structure[i + 1] == 0 ? "" : labels.value(type, structure[i + 1]);
      if (EventTypes.isCaller(type)) {
        names.put(type, CodeLabel.function(label));
      } else if (EventTypes.isCallerLine(type)) {
        names.putIfAbsent(type - EventTypes.CALLER_TO_LINE, "");
        lines.put(type - EventTypes.CALLER_TO_LINE, CodeLabel.place(label));
      }
    }
    List<String> callers = new ArrayList<>();
    names.forEach(
        (depth, name) -> callers.add((name + " " + lines.getOrDefault(depth, "")).strip()));
    callers.removeIf(String::isEmpty);
    return callers;
  }

  public String call(long type, long value) {
    String label = labels.value(type, value);
    return label.isEmpty() ? KnownNames.call(value) : label;
  }

  public String function(long type, long value) {
    return CodeLabel.function(labels.value(type, value));
  }
}
