package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.Run;
import io.prvfuse.api.internal.counters.CounterKind;

/**
 * Which shared counter checks the pairs.
 *
 * @param enabled whether any does
 * @param name the user's choice, or empty for the best one
 */
public record AnchorChoice(boolean enabled, String name) {
  public static final AnchorChoice AUTOMATIC = new AnchorChoice(true, "");
  public static final AnchorChoice NONE = new AnchorChoice(false, "");

  /** The counter that measures the base's work, or empty if only the time can. */
  public String measureOfWork(Run base, String checkedBy) {
    if (!enabled || !name.isEmpty()) {
      return name;
    }
    return CounterKind.INSTRUCTIONS.nameIn(base.counters()).orElse(checkedBy);
  }
}
