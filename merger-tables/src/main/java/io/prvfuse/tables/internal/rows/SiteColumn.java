package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The id of each burst's site. Each id is worked out once for all threads. */
public final class SiteColumn implements ColumnGroup {
  private final Map<Site, Map<Site, String>> known = new ConcurrentHashMap<>();

  @Override
  public List<Column> columns() {
    return List.of(Column.text("site"));
  }

  @Override
  public BurstExtras.Filler filler(ThreadRows rows) {
    return (span, part, sink) -> sink.text(id(rows.spans(), span));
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
