package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The id of each burst's site. Each id is worked out once for all threads. */
public final class SiteColumn implements ColumnMaker {
  private final Map<Site, Map<Site, String>> known = new ConcurrentHashMap<>();

  @Override
  public List<Column> columns() {
    return List.of(Column.text("site"));
  }

  @Override
  public Consumer<RowBatch> on(ThreadRows rows) {
    int[] site = rows.bursts().calls.site;
    Long2ObjectOpenHashMap<String> bySites = new Long2ObjectOpenHashMap<>();
    return batch ->
        batch.labels(
            (span, part) -> {
              long key = (long) site[rows.burst(span)] << Integer.SIZE | site[rows.burst(span) + 1];
              String id = bySites.get(key);
              if (id == null) {
                id = id(rows.spans(), span);
                bySites.put(key, id);
              }
              return id;
            });
  }

  public String id(BurstTable bursts, int burst) {
    Site previous = bursts.site(burst, Side.PREVIOUS);
    Site next = bursts.site(burst, Side.NEXT);
    // Unlike computeIfAbsent, a plain look-up takes no lock.
    String id = known.getOrDefault(previous, Map.of()).get(next);
    if (id == null) {
      id = Site.idBetween(previous, next);
      known.computeIfAbsent(previous, site -> new ConcurrentHashMap<>()).put(next, id);
    }
    return id;
  }
}
