package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Progress;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.TextBuffer;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The records that all threads gain, in time order: a binary heap of their cursors. */
final class AddedEvents {
  private static final int CURSOR_BYTES = 16 << 20;

  private final AddedEventCursor[] cursors;
  private final long[] slotDigits;

  // The heap keeps times beside the indexes, so that sifting touches no cursor.
  private final long[] times;
  private final int[] order;

  private AddedEvents(AddedEventCursor[] cursors, long[] slotTypes) {
    this.cursors = cursors;
    slotDigits = Arrays.stream(slotTypes).map(type -> DigitCodec.eightDigits((int) type)).toArray();
    order = IntStream.range(0, cursors.length).toArray();
    IntArrays.stableSort(order, (a, b) -> Long.compare(cursors[a].time, cursors[b].time));
    times = Arrays.stream(order).mapToLong(index -> cursors[index].time).toArray();
  }

  /** Fuses and packs every thread. */
  static AddedEvents of(FusedTable fused, MergedTypes types, BlockStore store) {
    List<ThreadId> threads = fused.threads();
    Workspace workspace = fused.workspace();
    int blockBytes = BlockStore.blockBytes(CURSOR_BYTES, threads.size());
    AddedEventCursor[] cursors = new AddedEventCursor[threads.size()];
    workspace.progress().begin("fusing", threads.size(), Progress.Unit.THREADS);
    Parallel.forEach(
        threads.size(),
        workspace.threads(),
        index -> {
          ThreadId thread = threads.get(index);
          List<BlockStore.Block> blocks =
              new AddedEventPacker(types, fused.bursts(thread), store, blockBytes).pack();
          cursors[index] = new AddedEventCursor(thread, types.base.cpu(thread), blocks, store);
          workspace.progress().advance(1);
        });
    return new AddedEvents(cursors, AddedEventPacker.slotTypes(types));
  }

  /** The time of the next record; {@link Long#MAX_VALUE} after the last. */
  long nextTime() {
    return times[0];
  }

  void writeNext(TextBuffer out) {
    int index = order[0];
    AddedEventCursor cursor = cursors[index];
    cursor.writeTo(out, slotDigits);
    long time = cursor.time;
    int at = 0;
    for (int child = 1; child < times.length; child = 2 * at + 1) {
      child += child + 1 < times.length && times[child + 1] < times[child] ? 1 : 0;
      if (times[child] >= time) {
        break;
      }
      times[at] = times[child];
      order[at] = order[child];
      at = child;
    }
    times[at] = time;
    order[at] = index;
  }
}
