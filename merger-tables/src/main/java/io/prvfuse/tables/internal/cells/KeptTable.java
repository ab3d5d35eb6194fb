package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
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
    implements CellTable, Visit.Sink<Map<Integer, List<BlockStore.Block>>, Table> {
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
      table.cells(block, bursts, cells -> packed.add(cells.pack(store)));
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

  @Override
  public void cells(int block, Consumer<Cells> consumer) {
    List<BlockStore.Block> packed = kept.get(block);
    if (packed == null) {
      Cells.ofBlock(table, block, consumer);
    } else {
      packed.forEach(
          some -> consumer.accept(Cells.unpack(columns(), new ByteReader(store.get(some)))));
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
