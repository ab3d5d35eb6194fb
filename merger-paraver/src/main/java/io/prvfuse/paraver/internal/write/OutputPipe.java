package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Writes buffers in order on a thread of its own, so that making text overlaps with the disk. For
 * gzip, each buffer is compressed side by side into a member, which every gzip reader joins.
 */
final class OutputPipe implements AutoCloseable {
  static final int BUFFER_BYTES = 1 << 19;

  private static final int GZIP_LEVEL = 2;

  private final OutputStream out;
  private final boolean overlap;
  private final int depth;
  private final ExecutorService writer = Parallel.pool(1);
  private final @Nullable ExecutorService compressors;
  private final Deque<Future<TextBuffer>> pending = new ArrayDeque<>();

  /** A pipe that compresses on a number of threads, or not at all for 0. */
  OutputPipe(OutputStream out, int compressorThreads, boolean overlap) {
    this.out = out;
    this.overlap = overlap;
    // Enough buffers to go on while the disk takes a block.
    depth = compressorThreads + 24;
    compressors = compressorThreads == 0 ? null : Parallel.pool(compressorThreads);
  }

  /** Takes a buffer, and gives an empty one. */
  TextBuffer exchange(TextBuffer full) {
    Future<byte[]> member =
        compressors == null
            ? null
            : compressors.submit(() -> Gzip.member(full.bytes, full.size, GZIP_LEVEL));
    pending.add(
        writer.submit(
            () -> {
              if (member == null) {
                out.write(full.bytes, 0, full.size);
              } else {
                out.write(Parallel.await(member));
              }
              full.size = 0;
              return full;
            }));
    return overlap && pending.size() < depth ? newBuffer() : Parallel.await(pending.remove());
  }

  static TextBuffer newBuffer() {
    return new TextBuffer(BUFFER_BYTES + BUFFER_BYTES / 8);
  }

  /** Waits until all is written. */
  void finish() {
    while (!pending.isEmpty()) {
      Parallel.await(pending.remove());
    }
  }

  @Override
  public void close() {
    writer.shutdown();
    if (compressors != null) {
      compressors.shutdown();
    }
  }
}
