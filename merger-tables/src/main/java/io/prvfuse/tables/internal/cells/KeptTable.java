package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A table whose rows are made during a visit, and wait packed until they are written. They cannot
 * go to the file at once, since a thread whose work moved gets other rows in the end.
 */
public final class KeptTable
    implements Table, Visit.Sink<Map<Integer, List<BlockStore.Block>>, Table> {
  private static final int BYTES_PER_BLOCK = 200;

  private final ThreadTable table;
  private final BlockStore store;
  private final Map<Integer, List<BlockStore.Block>> kept = new HashMap<>();

  public KeptTable(ThreadTable table) {
    this.table = table;
    store = new BlockStore(table.run().workspace().temporaryFolder());
  }

  @Override
  public boolean wants(ThreadId thread) {
    return table.blocksOf(thread).length > 0;
  }

  @Override
  public Map<Integer, List<BlockStore.Block>> take(BurstTable bursts) {
    Map<Integer, List<BlockStore.Block>> blocks = new HashMap<>();
    for (int block : table.blocksOf(bursts.thread())) {
      List<BlockStore.Block> packed = new ArrayList<>();
      Cells.collect(
          table,
          sink -> table.writeBlock(block, bursts, sink),
          cells -> packed.add(cells.pack(store)));
      blocks.put(block, packed);
    }
    return blocks;
  }

  @Override
  public long heldBytes(Map<Integer, List<BlockStore.Block>> blocks) {
    return (long) BYTES_PER_BLOCK * blocks.size();
  }

  @Override
  public void add(Map<Integer, List<BlockStore.Block>> blocks) {
    kept.putAll(blocks);
  }

  @Override
  public Table finish() {
    return this;
  }

  @Override
  public void close() {
    store.close();
  }

  boolean holds(int block) {
    return kept.containsKey(block);
  }

  void forEach(int block, Consumer<Cells> consumer) {
    for (BlockStore.Block packed : kept.getOrDefault(block, List.of())) {
      consumer.accept(Cells.unpack(columns(), new ByteReader(store.get(packed))));
    }
  }

  @Override
  public void writeBlock(int block, RowSink sink) {
    if (holds(block)) {
      forEach(block, cells -> cells.writeTo(sink));
    } else {
      table.writeBlock(block, sink);
    }
  }

  @Override
  public List<Column> columns() {
    return table.columns();
  }

  @Override
  public Map<String, String> metadata() {
    return table.metadata();
  }

  @Override
  public int blocks() {
    return table.blocks();
  }

  /** The table that makes the rows. */
  public Table source() {
    return table;
  }
}
