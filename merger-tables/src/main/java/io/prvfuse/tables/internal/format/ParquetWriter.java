package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Progress;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.Parallel;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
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
 * Writes Parquet one row group at a time, encoding its columns in parallel. It uses the layer of
 * parquet-java below the record writers, which needs neither Hadoop nor native code.
 */
public final class ParquetWriter implements RowSink {
  private static final int CELLS_IN_GROUP = 4 << 20;
  private static final String FORMAT_VERSION = "1";

  private final List<ParquetColumn> columns;
  private final ParquetFileWriter file;
  private final int threads;
  private final int rowsInGroup;
  private int rows;
  private int column;

  private ParquetWriter(List<ParquetColumn> columns, ParquetFileWriter file, int threads) {
    this.columns = columns;
    this.file = file;
    this.threads = threads;
    rowsInGroup = Math.max(1, CELLS_IN_GROUP / columns.size());
  }

  public static void write(Table table, OutputStream out, Workspace workspace) throws IOException {
    List<ParquetColumn> columns = table.columns().stream().map(ParquetColumn::new).toList();
    List<Type> fields = columns.stream().map(ParquetColumn::field).toList();
    ParquetFileWriter file =
        new ParquetFileWriter(
            new StreamAsFile(out),
            new MessageType("table", fields),
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_PAGE_WRITE_CHECKSUM_ENABLED);
    file.start();
    ParquetWriter writer = new ParquetWriter(columns, file, workspace.threads());
    Progress progress = TableProgress.begin(table, workspace);
    for (int block = 0; block < table.blocks(); block++) {
      table.writeBlock(block, writer);
      progress.advance(1);
    }
    writer.writeGroup();
    Map<String, String> metadata = new TreeMap<>(table.metadata());
    metadata.put("prvfuse.table.version", FORMAT_VERSION);
    file.end(metadata);
  }

  @Override
  public void text(String value) {
    columns.get(column++).addText(value);
  }

  @Override
  public void integer(long value) {
    columns.get(column++).addInteger(value);
  }

  @Override
  public void decimal(double value) {
    if (Double.isFinite(value)) {
      columns.get(column++).addDecimal(value);
    } else {
      missing();
    }
  }

  @Override
  public void missing() {
    columns.get(column++).addMissing();
  }

  @Override
  public void endRow() {
    if (column != columns.size()) {
      throw new IllegalStateException(column + " cells for " + columns.size() + " columns");
    }
    column = 0;
    if (++rows == rowsInGroup) {
      writeGroup();
    }
  }

  private void writeGroup() {
    if (rows == 0) {
      return;
    }
    ColumnChunkPageWriteStore[] chunks = new ColumnChunkPageWriteStore[columns.size()];
    Parallel.forEach(chunks.length, threads, i -> chunks[i] = columns.get(i).encode());
    try {
      file.startBlock(rows);
      for (ColumnChunkPageWriteStore chunk : chunks) {
        chunk.flushToFileWriter(file);
      }
      file.endBlock();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rows = 0;
  }

  private static final class StreamAsFile extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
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
