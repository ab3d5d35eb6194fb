package io.prvfuse.paraver.internal.tape;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteWriter;
import java.util.ArrayList;
import java.util.List;

/** One thread's packed states and events, or its messages, in the file's order. */
public final class Tape {
  public final TapeCounts counts = new TapeCounts();
  public final List<BlockStore.Block> blocks = new ArrayList<>();

  /** The cpu of the thread's first state or event. */
  public long cpu = -1;

  private ByteWriter pending = new ByteWriter(0);
  private long clock;

  void append(TapeSegment segment, BlockStore store, int blockBytes) {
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

  public void finish(BlockStore store) {
    blocks.add(pending.drainTo(store));
    pending = new ByteWriter(0);
  }
}
