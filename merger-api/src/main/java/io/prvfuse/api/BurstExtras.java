package io.prvfuse.api;

import java.util.List;

/** More columns for a burst table, such as derived metrics or sampled series. */
public interface BurstExtras {
  /** The columns, which follow the table's own. */
  List<Column> columns();

  /**
   * Prepares the cells of one thread. It may be called from several threads at once, and more than
   * once for the same bursts; each filler is used by one thread only.
   *
   * @param bursts what {@link Run#bursts} gave; in a table of pieces, a plain view of that in which
   *     each Running state is the head of a burst
   */
  Filler filler(BurstTable bursts);

  /** Writes one thread's cells. */
  @FunctionalInterface
  interface Filler {
    /** Gives the sink one cell for each column, and does not end the row. */
    void write(int burst, Part part, RowSink sink);
  }
}
