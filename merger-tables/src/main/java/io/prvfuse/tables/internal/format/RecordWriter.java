package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.WriteOrder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Writes CSV or JSON. Workers encode and compress blocks in parallel. The worker whose block is due
 * writes as it goes; the others hold a bounded number of bytes and then wait for their turn, so
 * even a block of millions of rows needs little memory.
 */
public final class RecordWriter {
  private static final int HELD_BYTES_IN_ALL = 48 << 20;

  private final RowSyntax syntax;
  private final OutputStream out;
  private final boolean gzip;
  private final WriteOrder turns = new WriteOrder();
  // Only the worker whose turn it is sets this; the others read it to learn that rows precede them.
  private volatile boolean hasRows;

  public RecordWriter(RowSyntax syntax, OutputStream out, boolean gzip) {
    this.syntax = syntax;
    this.out = out;
    this.gzip = gzip;
  }

  public void write(Table table, Workspace workspace) {
    write(syntax.header());
    Progress progress = TableProgress.begin(table, workspace);
    int mostHeldBytes = HELD_BYTES_IN_ALL / workspace.threads();
    Queue<RecordEncoder> idle = new ConcurrentLinkedQueue<>();
    turns.forEach(
        table.blocks(),
        workspace.threads(),
        block -> {
          RecordEncoder encoder =
              Objects.requireNonNullElseGet(idle.poll(), () -> new RecordEncoder(syntax));
          BlockOutput output = new BlockOutput(block, mostHeldBytes);
          encoder.encode(table, block, output);
          output.drain();
          idle.add(encoder);
          turns.finish();
          progress.advance(1);
        });
    write(syntax.footer());
  }

  private void write(String text) {
    byte[] bytes = RecordEncoder.utf8(text);
    if (bytes.length > 0) {
      byte[] packed = gzip ? Gzip.member(bytes, bytes.length) : bytes;
      write(packed, packed.length);
    }
  }

  private void write(byte[] bytes, int length) {
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class BlockOutput implements RecordEncoder.Chunks {
    private final int block;
    private final int mostHeldBytes;
    private final List<byte[]> held = new ArrayList<>();
    private int heldBytes;

    BlockOutput(int block, int mostHeldBytes) {
      this.block = block;
      this.mostHeldBytes = mostHeldBytes;
    }

    @Override
    public void accept(byte[] bytes, int length) {
      if (!hasRows && !syntax.betweenRows().isEmpty() && beginsTable()) {
        int separator = syntax.betweenRows().length();
        accept(Arrays.copyOfRange(bytes, separator, length), length - separator);
      } else if (!gzip && turns.isDue(block)) {
        drain();
        write(bytes, length);
      } else {
        byte[] chunk = gzip ? Gzip.member(bytes, length) : Arrays.copyOf(bytes, length);
        held.add(chunk);
        heldBytes += chunk.length;
        if (heldBytes > mostHeldBytes) {
          drain();
        }
      }
    }

    private boolean beginsTable() {
      turns.await(block);
      boolean first = !hasRows;
      hasRows = true;
      return first;
    }

    void drain() {
      turns.await(block);
      held.forEach(chunk -> write(chunk, chunk.length));
      held.clear();
      heldBytes = 0;
    }
  }
}
