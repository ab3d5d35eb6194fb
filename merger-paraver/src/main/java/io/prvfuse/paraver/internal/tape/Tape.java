package io.prvfuse.paraver.internal.tape;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's packed states and events, or its messages, in the file's order. */
public final class Tape {
  public final TapeCounts counts = new TapeCounts();
  public final List<BlockStore.Block> blocks = new ArrayList<>(1);

  /** The cpu of the thread's first state or event. */
  public long cpu = -1;

  private @Nullable ByteWriter pending;
  private long clock;

  void append(TapeSegment segment, BlockStore store, int blockBytes) {
    if (pending == null) {
      pending = new ByteWriter(segment.bytes.size() + 32);
    }
    pending.unsigned(TapeSegment.CLOCK);
    pending.signed(segment.firstTime - clock);
    pending.append(segment.bytes);
    clock = segment.clock;
    counts.add(segment.counts);
    cpu = cpu < 0 ? segment.cpu : cpu;
    if (pending.size() >= blockBytes) {
      blocks.add(pending.drainTo(store));
    }
  }

  /** Stores the last block. Most threads read the same counters, and share one set of them. */
  public void finish(BlockStore store, Map<BitSet, BitSet> counterSets) {
    if (pending != null) {
      blocks.add(pending.drainTo(store));
      pending = null;
    }
    counts.counterSets = counterSets.computeIfAbsent(counts.counterSets, first -> first);
  }
}
