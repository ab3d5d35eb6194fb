package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Run;
import java.util.List;

/** A run, and its number in a merge. */
public record NumberedRun(int number, Run run) {
  String fileName() {
    return run.name();
  }

  List<String> counterNames() {
    return run.counters().stream().map(Counter::name).toList();
  }

  /** How messages name the run. */
  public String title() {
    return "run " + number + " (" + fileName() + ")";
  }
}
