package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.api.Column;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/** A way to sort bursts into groups. */
public interface Grouping<K> {
  /**
   * The groups of one thread's bursts.
   *
   * @param id a cheap number for each burst; bursts with the same number have the same key
   */
  record OnThread<K>(IntToLongFunction id, IntFunction<K> key) {}

  OnThread<K> onThread(BurstColumns bursts);

  /** The group of the pieces that ran in an outlined or user function, if they get their own. */
  default Optional<K> keyOfFunction(String function) {
    return Optional.empty();
  }

  /** Whether each group spans the ranks, so that it has a load balance. */
  boolean spansRanks();

  /** The columns that name a group. */
  List<Column> columns();

  List<Object> cells(K key);

  /** The id that the group's bursts have in a burst table, or empty. */
  default String site(K key) {
    return "";
  }

  /** The order of the groups. Ties keep the order of first appearance. */
  Comparator<Map.Entry<K, MetricGroup>> order();
}
