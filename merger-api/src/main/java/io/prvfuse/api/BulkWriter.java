package io.prvfuse.api;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a file in large blocks. Where filling the page cache is slow, as on virtual machines
 * that hand idle memory back, it tries direct I/O and keeps whichever way it measures to be faster.
 */
final class BulkWriter implements AutoCloseable {
  private static final int BLOCK = 2 << 20;
  private static final int ALIGNMENT = 1 << 16;
  private static final int BLOCKS_IN_A_TRIAL = 8;

  /**
   * A trial of cached writes that takes longer, under 800 MB/s, is worth a trial of direct ones.
   */
  private static final long SLOW_TRIAL_NS = 21_000_000;

  private final Path file;
  private final FileChannel cached;
  private final long slowTrialNs;
  private final ByteBuffer block =
      ByteBuffer.allocateDirect(BLOCK + ALIGNMENT).alignedSlice(ALIGNMENT).limit(BLOCK).slice();
  private @Nullable FileChannel direct;
  private boolean writesDirectly;
  private boolean triedDirect;
  private long position;
  private long trialNs;
  private long cachedTrialNs;
  private long lead;

  /** Writes from the channel's position on, which must be a multiple of 64 KiB. */
  BulkWriter(Path file, FileChannel cached) throws IOException {
    this(file, cached, SLOW_TRIAL_NS);
  }

  BulkWriter(Path file, FileChannel cached, long slowTrialNs) throws IOException {
    this.file = file;
    this.cached = cached;
    this.slowTrialNs = slowTrialNs;
    position = cached.position();
  }

  void write(byte[] bytes, int from, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int part = Math.min(length - done, block.remaining());
      block.put(bytes, from + done, part);
      done += part;
      if (!block.hasRemaining()) {
        writeBlock();
      }
    }
  }

  /** Writes what is left; nothing may follow. */
  void finish() throws IOException {
    drain(cached);
    cached.position(position + block.position());
  }

  @Override
  public void close() throws IOException {
    if (direct != null) {
      direct.close();
    }
  }

  private void writeBlock() throws IOException {
    long start = System.nanoTime();
    if (!writesDirectly || !drainDirectly()) {
      drain(cached);
    }
    block.clear();
    position += BLOCK;
    trialNs += System.nanoTime() - start;
    if (position / BLOCK % BLOCKS_IN_A_TRIAL == 0) {
      endTrial();
    }
  }

  private void endTrial() {
    if (writesDirectly) {
      // One slow trial may be a hiccup, but a disk that stays behind must not hold the merge up.
      lead += cachedTrialNs - trialNs;
      writesDirectly = lead > 0;
    } else if (!triedDirect && trialNs > slowTrialNs) {
      cachedTrialNs = trialNs;
      triedDirect = true;
      writesDirectly = true;
    }
    trialNs = 0;
  }

  private boolean drainDirectly() {
    try {
      if (direct == null) {
        direct = FileChannel.open(file, StandardOpenOption.WRITE, directOption());
      }
      drain(direct);
    } catch (IOException | ReflectiveOperationException | UnsupportedOperationException e) {
      // The file system has no direct I/O, or the fault is one that the cached write will report.
      writesDirectly = false;
    }
    return writesDirectly;
  }

  private void drain(FileChannel channel) throws IOException {
    ByteBuffer filled = block.duplicate().flip();
    while (filled.hasRemaining()) {
      channel.write(filled, position + filled.position());
    }
  }

  /** The option is the JDK's own and not Java's, so another runtime may lack it. */
  private static OpenOption directOption() throws ReflectiveOperationException {
    return (OpenOption)
        Class.forName("com.sun.nio.file.ExtendedOpenOption").getField("DIRECT").get(null);
  }
}
