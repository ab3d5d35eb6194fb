package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.CodeRegion;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.Rank;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A way to sort bursts into groups. */
public interface Grouping<K> {
  K key(BurstTable bursts, int burst);

  /** The columns that name a group. */
  List<Column> columns();

  List<Object> cells(K key);

  /** The order of the groups. Ties keep the order of first appearance. */
  Comparator<Map.Entry<K, MetricGroup>> order();

  /** By the calls around a burst. */
  final class ByRegion implements Grouping<CodeRegion> {
    @Override
    public CodeRegion key(BurstTable bursts, int burst) {
      Site previous = bursts.site(burst, Side.PREVIOUS);
      Site next = bursts.site(burst, Side.NEXT);
      return new CodeRegion(previous.call(), previous.caller(), next.call(), next.caller());
    }

    @Override
    public List<Column> columns() {
      return Stream.of("prev_call", "prev_caller", "next_call", "next_caller")
          .map(Column::text)
          .toList();
    }

    @Override
    public List<Object> cells(CodeRegion key) {
      return List.of(key.previousCall(), key.previousCaller(), key.nextCall(), key.nextCaller());
    }

    @Override
    public Comparator<Map.Entry<CodeRegion, MetricGroup>> order() {
      return Comparator.comparingLong(group -> -group.getValue().amount().computeNs());
    }
  }

  /** By process. */
  final class ByRank implements Grouping<Rank> {
    @Override
    public Rank key(BurstTable bursts, int burst) {
      return new Rank(bursts.thread().application(), bursts.thread().task());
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
}
