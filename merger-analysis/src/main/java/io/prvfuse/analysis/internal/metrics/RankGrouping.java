package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.Rank;
import io.prvfuse.api.Column;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Groups bursts by process. */
public final class RankGrouping implements Grouping<Rank> {
  @Override
  public OnThread<Rank> onThread(BurstColumns bursts) {
    Rank rank = new Rank(bursts.thread().application(), bursts.thread().task());
    return new OnThread<>(burst -> 0, burst -> rank);
  }

  @Override
  public boolean spansRanks() {
    return false;
  }

  @Override
  public List<Column> columns() {
    return List.of(Column.integer("appl"), Column.integer("task"));
  }

  @Override
  public List<Object> cells(Rank key) {
    return List.of(key.application(), key.task());
  }

  @Override
  public Comparator<Map.Entry<Rank, MetricGroup>> order() {
    return Map.Entry.comparingByKey(
        Comparator.comparingInt(Rank::application).thenComparingInt(Rank::task));
  }
}
