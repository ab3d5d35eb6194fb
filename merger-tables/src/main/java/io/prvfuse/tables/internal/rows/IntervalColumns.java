package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import java.util.List;
import java.util.stream.Stream;

/** The two ends of each interval of a merge. */
public final class IntervalColumns implements ColumnGroup {
  private final List<String> names;
  private final int[] counters;

  public IntervalColumns(FusedTable fused) {
    names = fused.countersWithIntervals();
    counters = names.stream().mapToInt(fused::counterIndex).toArray();
  }

  @Override
  public List<Column> columns() {
    return names.stream()
        .flatMap(name -> Stream.of(name + "_low", name + "_high"))
        .map(Column::integer)
        .toList();
  }

  @Override
  public BurstExtras.Filler filler(ThreadRows rows) {
    FusedBursts bursts = (FusedBursts) rows.bursts();
    return (span, partOfSpan, sink) -> {
      int burst = rows.burst(span);
      Part part = rows.part(span, partOfSpan);
      // An interval is about a whole head or tail, and says nothing of one Running state in it.
      boolean whole = rows.spans().usefulNs(span, partOfSpan) == bursts.usefulNs(burst, part);
      for (int counter : counters) {
        ColumnGroup.writeCount(whole ? bursts.low(counter, burst, part) : BurstTable.MISSING, sink);
        ColumnGroup.writeCount(
            whole ? bursts.high(counter, burst, part) : BurstTable.MISSING, sink);
      }
    };
  }
}
