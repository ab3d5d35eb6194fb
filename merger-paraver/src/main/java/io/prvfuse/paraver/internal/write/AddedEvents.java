package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The packed records that the threads gain, kept by the range of the base that they go into. A
 * record goes into the first range that reaches its time. Safe for several threads.
 */
final class AddedEvents {
  private static final int PENDING_BYTES = 16 << 20;
  private static final int BYTES_OF_A_RANGE = 8 << 20;

  private final BlockStore store;
  private final List<BaseText.Range> ranges;
  private final List<Bin> bins;
  private final int binBlockBytes;
  private final int threadBlockBytes;
  private final AtomicInteger sinks = new AtomicInteger();

  /** The thread of each sink whose records count. A thread that was packed twice had two sinks. */
  private final Int2IntOpenHashMap threadOfSink = new Int2IntOpenHashMap();

  /** One thread's records for one range, where they are too many to hold with all the others. */
  private record LongRun(int sink, List<BlockStore.Block> blocks) {}

  /** The records of one range. Each short run is its sink's number, its length and its records. */
  private static final class Bin {
    final List<BlockStore.Block> shortRuns = new ArrayList<>();
    final List<LongRun> longRuns = new ArrayList<>();
    ByteWriter pending = new ByteWriter(0);
  }

  AddedEvents(List<BaseText.Range> ranges, int threads, BlockStore store) {
    this.store = store;
    this.ranges = ranges;
    bins = ranges.stream().map(range -> new Bin()).toList();
    binBlockBytes = BlockStore.blockBytes(PENDING_BYTES, ranges.size());
    threadBlockBytes = BlockStore.blockBytes(BYTES_OF_A_RANGE, threads);
  }

  /** Takes one thread's records in time order. */
  final class Sink {
    /** Where the fields of the open record go. */
    final ByteWriter bytes = new ByteWriter(1 << 10);

    final int number = sinks.getAndIncrement();

    private final List<BlockStore.Block> blocks = new ArrayList<>();
    private int range;
    private long rangeEnd = ranges.get(0).latestTime();
    private long clock;

    /** Begins a record, at a time in the trace's unit. */
    void open(long time) {
      if (time > rangeEnd) {
        flush();
        while (time > rangeEnd) {
          rangeEnd = ranges.get(++range).latestTime();
        }
      } else if (bytes.size() >= threadBlockBytes) {
        blocks.add(bytes.drainTo(store));
      }
      bytes.unsigned(time - clock);
      clock = time;
    }

    void flush() {
      Bin bin = bins.get(range);
      synchronized (bin) {
        if (!blocks.isEmpty()) {
          blocks.add(bytes.drainTo(store));
          bin.longRuns.add(new LongRun(number, List.copyOf(blocks)));
        } else if (bytes.size() > 0) {
          bin.pending.unsigned(number);
          bin.pending.unsigned(bytes.size());
          bin.pending.append(bytes);
          if (bin.pending.size() >= binBlockBytes) {
            bin.shortRuns.add(bin.pending.drainTo(store));
          }
        }
      }
      blocks.clear();
      bytes.clear();
      clock = 0;
    }
  }

  /** Lets a sink's records count, as those of the next thread. Only one worker may call this. */
  void keep(int sink) {
    threadOfSink.put(sink, threadOfSink.size());
  }

  /** A cursor for each thread that has records in a range. Ask once, after all threads are kept. */
  List<AddedEventCursor> take(int range) {
    Bin bin = bins.get(range);
    List<AddedEventCursor> cursors = new ArrayList<>();
    addShortRuns(bin.pending.drain(), cursors);
    bin.pending = new ByteWriter(0);
    bin.shortRuns.forEach(block -> addShortRuns(new ByteReader(store.get(block)), cursors));
    for (LongRun run : bin.longRuns) {
      addCursor(run.sink, new ByteReader(new byte[0]), run.blocks, cursors);
    }
    return cursors;
  }

  private void addShortRuns(ByteReader in, List<AddedEventCursor> cursors) {
    while (in.hasMore()) {
      int sink = (int) in.unsigned();
      addCursor(sink, in.slice((int) in.unsigned()), List.of(), cursors);
    }
  }

  private void addCursor(
      int sink, ByteReader first, List<BlockStore.Block> blocks, List<AddedEventCursor> cursors) {
    if (threadOfSink.containsKey(sink)) {
      cursors.add(new AddedEventCursor(threadOfSink.get(sink), first, blocks.iterator(), store));
    }
  }
}
