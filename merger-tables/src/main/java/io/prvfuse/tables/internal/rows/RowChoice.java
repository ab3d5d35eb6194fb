package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.TimeWindow;

/**
 * What a row of the burst table is, and which rows are kept.
 *
 * @param pieces whether a row is a Running state, and not a head or a tail
 */
public record RowChoice(boolean pieces, long minDurationNs, TimeWindow window) {
  boolean keeps(ThreadRows rows, int span, Part part) {
    return (part == Part.HEAD || rows.spans().hasTail(span))
        && ThreadRows.durationNs(rows.spans(), span, part) >= minDurationNs
        && window.contains(rows.bursts(), rows.burst(span));
  }

  /** The number of rows that a thread keeps. */
  long count(BurstTable bursts) {
    ThreadRows rows = ThreadRows.of(bursts, pieces);
    long kept = 0;
    for (int span = 0; span < rows.spans().size(); span++) {
      kept += (keeps(rows, span, Part.HEAD) ? 1 : 0) + (keeps(rows, span, Part.TAIL) ? 1 : 0);
    }
    return kept;
  }
}
