package io.prvfuse.heuristics.internal.heads;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import java.util.Comparator;
import java.util.List;

/**
 * The counters that the base and one other run both have, and that may repeat. The likeliest anchor
 * comes first.
 */
public final class SharedCounters {
  public final List<Shared> list;
  private final int[] inBase;
  private final int[] inOther;

  /** One such counter. */
  public record Shared(String name, CounterKind kind) {}

  /** An anchor that the user named is the only counter, and is taken to count work. */
  public SharedCounters(Run base, Run other, AnchorChoice choice) {
    boolean named = !choice.name().isEmpty();
    list =
        base.counters().stream()
            .map(Counter::name)
            .filter(name -> choice.enabled() && (!named || name.equals(choice.name())))
            .filter(name -> other.counterIndex(name) >= 0 && !CounterPlan.isCopy(base, name))
            .map(name -> new Shared(name, named ? CounterKind.INSTRUCTIONS : CounterKind.of(name)))
            .filter(counter -> !counter.kind.neverRepeats())
            .sorted(Comparator.comparing(Shared::kind))
            .toList();
    inBase = list.stream().map(Shared::name).mapToInt(base::counterIndex).toArray();
    inOther = list.stream().map(Shared::name).mapToInt(other::counterIndex).toArray();
  }

  /** One thread of both runs, ready for matching. */
  public Sides sides(BurstColumns base, BurstColumns other) {
    SiteKeys keys = SiteKeys.choose(base, other);
    return new Sides(
        new Heads(base, keys.ofCalls(base), inBase),
        new Heads(other, keys.ofCalls(other), inOther),
        list);
  }
}
