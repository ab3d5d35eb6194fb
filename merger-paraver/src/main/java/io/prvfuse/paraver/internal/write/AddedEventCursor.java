package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;

/** Reads one thread's added records, and writes them as text. It holds one block at a time. */
final class AddedEventCursor {
  /** The time of the next record, in the trace's unit; {@link Long#MAX_VALUE} after the last. */
  long time;

  private final byte[] prefix;
  private final Iterator<BlockStore.Block> blocks;
  private final BlockStore store;
  private ByteReader in = new ByteReader(new byte[0]);

  AddedEventCursor(ThreadId thread, long cpu, List<BlockStore.Block> blocks, BlockStore store) {
    prefix =
        ("2:" + cpu + ":" + thread.toString().replace('.', ':') + ":")
            .getBytes(StandardCharsets.ISO_8859_1);
    this.blocks = blocks.iterator();
    this.store = store;
    advance();
  }

  /** Writes the next record, if it has any event. Each slot's type is given as its eight digits. */
  void writeTo(TextBuffer out, long[] slotDigits) {
    int slot = (int) in.unsigned();
    if (slot != 0) {
      out.append(prefix, 0, prefix.length);
      out.number(time);
      for (; slot != 0; slot = (int) in.unsigned()) {
        out.event(slotDigits[slot - 1], in.unsigned());
      }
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
