package io.prvfuse.paraver.internal.tape;

import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.paraver.internal.labels.CounterCatalog;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A trace's shapes. Their ids depend on the order of scanning, so no result may depend on an id.
 */
public final class ShapeTable {
  private final Long2ObjectLinkedOpenHashMap<RecordShape> byHash =
      new Long2ObjectLinkedOpenHashMap<>();
  private final List<RecordShape> shapes = new ArrayList<>();
  private final Set<Long> measureTypes = new HashSet<>();
  private final Map<LongList, Integer> counterSets = new LinkedHashMap<>();
  private long events;

  /** The shape with a 64-bit hash, made from the events if it is new. */
  public synchronized RecordShape intern(long hash, long[] measureTypes, long[] structure) {
    RecordShape shape = byHash.get(hash);
    if (shape == null) {
      events += measureTypes.length + structure.length / 2;
      if (shapes.size() >= Limits.RECORD_SHAPES || events > 25L * Limits.RECORD_SHAPES) {
        throw new BadRecord(
            "the trace passes the limit of "
                + Limits.RECORD_SHAPES
                + " combinations of call, callers and counters.",
            "Filter out the deeper caller levels.");
      }
      Arrays.stream(measureTypes).forEach(this.measureTypes::add);
      if (this.measureTypes.size() > Limits.COUNTERS) {
        throw new BadRecord(
            "the trace passes the limit of " + Limits.COUNTERS + " counters.",
            "Filter out the counters that you do not need.");
      }
      int counterSet =
          counterSets.computeIfAbsent(LongList.of(measureTypes), types -> counterSets.size());
      shape = new RecordShape(shapes.size(), measureTypes, structure, counterSet);
      byHash.put(hash, shape);
      shapes.add(shape);
    }
    return shape;
  }

  /** The shapes by hash, in the order of their ids. */
  public synchronized Long2ObjectMap<RecordShape> byHash() {
    return byHash.clone();
  }

  public synchronized boolean any(RecordShape.EventTest test) {
    return shapes.stream().anyMatch(shape -> shape.has(test));
  }

  public synchronized Set<Long> measureTypes() {
    return Set.copyOf(measureTypes);
  }

  /** The types of each {@link RecordShape#counterSet}. */
  public synchronized List<LongList> counterSets() {
    return List.copyOf(counterSets.keySet());
  }

  /** Completes the shapes once the scan is over, and gives them by id. */
  public synchronized RecordShape[] resolve(CounterCatalog catalog) {
    for (RecordShape shape : shapes) {
      shape.counters = Arrays.stream(shape.measureTypes).mapToInt(catalog::indexOf).toArray();
      shape.readsCounters =
          Arrays.stream(shape.counters).anyMatch(counter -> counter != RecordShape.NO_COUNTER);
      shape.readsTotals =
          Arrays.stream(shape.measureTypes)
              .anyMatch(type -> catalog.hasType(type) && !EventTypes.isDeltaCounter(type));
    }
    return shapes.toArray(RecordShape[]::new);
  }
}
