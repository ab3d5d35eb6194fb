package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The counters that the base and one other run both have, with the likeliest anchor first. */
public final class SharedCounters {
  private final List<Shared> counters;

  /** One counter, and its index in each run. */
  record Shared(String name, CounterKind kind, int inBase, int inOther) {}

  /** An anchor that the user named is the only counter, and is taken to count work. */
  public SharedCounters(Run base, Run other, AnchorChoice choice) {
    boolean named = !choice.name().isEmpty();
    counters =
        base.counters().stream()
            .map(Counter::name)
            .filter(name -> choice.enabled() && (!named || name.equals(choice.name())))
            .filter(name -> other.counterIndex(name) >= 0 && !CounterPlan.isCopy(base, name))
            .map(
                name ->
                    new Shared(
                        name,
                        named ? CounterKind.INSTRUCTIONS : CounterKind.of(name),
                        base.counterIndex(name),
                        other.counterIndex(name)))
            .sorted(Comparator.comparing(Shared::kind))
            .toList();
  }

  List<Shared> list() {
    return counters;
  }

  /** The heads' counts of one thread in both runs. */
  public HeadCounts read(BurstColumns base, BurstColumns other) {
    long[][] inBase = new long[counters.size()][];
    long[][] inOther = new long[counters.size()][];
    Arrays.setAll(inBase, counter -> heads(base, counters.get(counter).inBase()));
    Arrays.setAll(inOther, counter -> heads(other, counters.get(counter).inOther()));
    return new HeadCounts(this, base, other, inBase, inOther);
  }

  private static long[] heads(BurstColumns bursts, int counter) {
    long[] heads = new long[bursts.size];
    for (int burst = 0; burst < heads.length; burst++) {
      heads[burst] = bursts.count(counter, burst, Part.HEAD);
    }
    return heads;
  }
}
