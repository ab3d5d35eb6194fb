package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.ThreadId;
import java.util.function.Consumer;

/** A table with blocks that are each made from one thread of a run. */
public interface ThreadTable extends Table {
  Run run();

  /** The blocks that need nothing but a thread's bursts. */
  int[] blocksOf(ThreadId thread);

  /** Does what {@link Cells#ofBlock} does, for one of those. */
  void cells(int block, BurstTable bursts, Consumer<Cells> consumer);
}
