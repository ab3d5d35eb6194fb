package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.WriteOrder;
import io.prvfuse.tables.internal.cells.Cells;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Writes Parquet. Workers make the rows of blocks side by side and hand them in, in the blocks'
 * order. The worker whose rows complete a row group encodes it, so the groups do not depend on the
 * number of workers. It uses the layer of parquet-java below the record writers, which needs
 * neither Hadoop nor native code.
 */
public final class ParquetWriter {

  // Each worker may hold a row group, beside the bursts that it makes rows of.
  private static final int HEAP_PER_WORKER = 64 << 20;
  private static final String FORMAT_VERSION = "1";

  private final Table table;
  private final ParquetFileWriter file;
  private final int threads;
  private final int rowsInGroup;
  private final WriteOrder blockTurns = new WriteOrder();
  private final WriteOrder groupTurns = new WriteOrder();

  // Only the worker whose block is due touches these.
  private final List<Cells> handedIn = new ArrayList<>();
  private int rowsHandedIn;
  private int groups;

  private record Group(int number, List<Cells> parts, int rows) {}

  private ParquetWriter(Table table, ParquetFileWriter file, int threads) {
    this.table = table;
    this.file = file;
    this.threads = threads;
    rowsInGroup = Cells.mostRows(table);
  }

  public static void write(Table table, OutputStream out, Workspace workspace) throws IOException {
    List<Type> fields = table.columns().stream().<Type>map(ParquetPages::field).toList();
    StreamAsFile stream = new StreamAsFile(out);
    ParquetFileWriter file =
        new ParquetFileWriter(
            stream,
            new MessageType("table", fields),
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_PAGE_WRITE_CHECKSUM_ENABLED);
    file.start();
    int workers =
        (int) Math.min(workspace.threads(), 1 + BlockStore.plannedHeap() / HEAP_PER_WORKER);
    ParquetWriter writer = new ParquetWriter(table, file, workers);
    Progress progress = TableProgress.begin(table, workspace);
    writer.blockTurns.forEach(
        table.blocks(),
        workers,
        block -> {
          writer.writeBlock(block);
          progress.advance(1);
        });
    if (writer.rowsHandedIn > 0) {
      writer.writeGroup(writer.takeGroup(), workers);
    }
    Map<String, String> metadata = new TreeMap<>(table.metadata());
    metadata.put("prvfuse.table.version", FORMAT_VERSION);
    ByteArrayOutputStream ending = new ByteArrayOutputStream();
    stream.out = ending;
    file.end(metadata);
    ParquetFooter.writeInFixedOrder(ending.toByteArray(), out);
  }

  private void handIn(int block, Cells cells) {
    blockTurns.await(block);
    handedIn.add(cells);
    rowsHandedIn += cells.rows();
    if (cells.rows() == rowsInGroup) {
      // The other workers wait for this long block, so their cores encode its columns.
      writeGroup(takeGroup(), threads);
    }
  }

  private void writeBlock(int block) {
    Cells.ofBlock(table, block, cells -> handIn(block, cells));
    Group complete = rowsHandedIn >= rowsInGroup ? takeGroup() : null;
    blockTurns.finish();
    if (complete != null) {
      writeGroup(complete, 1);
    }
  }

  private Group takeGroup() {
    Group group = new Group(groups++, List.copyOf(handedIn), rowsHandedIn);
    handedIn.clear();
    rowsHandedIn = 0;
    return group;
  }

  private void writeGroup(Group group, int workers) {
    try {
      ColumnChunkPageWriteStore[] chunks = new ColumnChunkPageWriteStore[table.columns().size()];
      Parallel.forEach(
          chunks.length, workers, column -> chunks[column] = ParquetPages.of(group.parts, column));
      groupTurns.await(group.number);
      send(chunks, group.rows);
      groupTurns.finish();
    } catch (RuntimeException | Error failure) {
      groupTurns.abandonFrom(group.number);
      throw failure;
    }
  }

  private void send(ColumnChunkPageWriteStore[] chunks, int rows) {
    try {
      file.startBlock(rows);
      for (ColumnChunkPageWriteStore chunk : chunks) {
        chunk.flushToFileWriter(file);
      }
      file.endBlock();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class StreamAsFile extends PositionOutputStream implements OutputFile {
    private OutputStream out;
    private long position;

    StreamAsFile(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
      position += length;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
