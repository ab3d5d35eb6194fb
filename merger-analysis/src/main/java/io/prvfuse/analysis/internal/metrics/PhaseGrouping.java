package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.api.Column;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Groups bursts by the phase of their head. The most time comes first, which in a window need not
 * be phase 1. Bursts with no phase come last.
 *
 * @param phases by number, from 1
 */
public record PhaseGrouping(List<Phase> phases, Phasing phasing) implements Grouping<Phase> {
  @Override
  public OnThread<Phase> onThread(BurstColumns bursts) {
    int[] numbers = phasing.ofHeads(bursts);
    return new OnThread<>(
        burst -> numbers[burst],
        burst -> numbers[burst] == Phasing.NONE ? Phase.NONE : phases.get(numbers[burst] - 1));
  }

  @Override
  public boolean spansRanks() {
    return true;
  }

  @Override
  public List<Column> columns() {
    return List.of(Column.integer("phase"), Column.text("place"), Column.text("traits"));
  }

  @Override
  public List<Object> cells(Phase key) {
    return List.of(key.equals(Phase.NONE) ? "" : key.number(), key.place(), key.traits());
  }

  @Override
  public Comparator<Map.Entry<Phase, MetricGroup>> order() {
    return Comparator.<Map.Entry<Phase, MetricGroup>, Boolean>comparing(
            group -> group.getKey().equals(Phase.NONE))
        .thenComparingLong(group -> -group.getValue().amount().computeNs())
        .thenComparingInt(group -> group.getKey().number());
  }
}
