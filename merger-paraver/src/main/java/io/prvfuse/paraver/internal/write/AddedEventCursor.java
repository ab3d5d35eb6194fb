package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.util.Iterator;

/** Reads one thread's added records, and writes them as text. It holds one block at a time. */
final class AddedEventCursor {
  /** The time of the next record, in the trace's unit; {@link Long#MAX_VALUE} after the last. */
  long time;

  /** An index into the merge's threads. */
  final int thread;

  private final Iterator<BlockStore.Block> blocks;
  private final BlockStore store;
  private ByteReader in;

  /** Reads the first bytes, and then the blocks. */
  AddedEventCursor(
      int thread, ByteReader first, Iterator<BlockStore.Block> blocks, BlockStore store) {
    this.thread = thread;
    in = first;
    this.blocks = blocks;
    this.store = store;
    advance();
  }

  /** Writes the next record, if it has any event. */
  void writeTo(TextBuffer out, byte[] prefix, AddedSlots slots) {
    int slot = (int) in.unsigned();
    if (slot != AddedSlots.END) {
      out.append(prefix, 0, prefix.length);
      out.number(time);
      slots.write(slot, in, out);
      out.endLine();
    }
    advance();
  }

  private void advance() {
    while (!in.hasMore()) {
      if (!blocks.hasNext()) {
        time = Long.MAX_VALUE;
        return;
      }
      in = new ByteReader(store.get(blocks.next()));
    }
    time += in.unsigned();
  }
}
