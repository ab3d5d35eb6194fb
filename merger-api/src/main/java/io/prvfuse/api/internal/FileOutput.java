package io.prvfuse.api.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The stream to an output file. Workers can also take places in it, and fill them side by side. Its
 * faults name the target, and closing it leaves the channel open.
 */
public final class FileOutput extends OutputStream {
  // The JDK keeps a native buffer of the largest transfer for each thread.
  private static final int LARGEST_TRANSFER = 1 << 20;

  private final Path target;
  private final FileChannel channel;
  private final AtomicLong length = new AtomicLong();

  public FileOutput(Path target, FileChannel channel) {
    this.target = target;
    this.channel = channel;
  }

  /** The bytes that were written or reserved. */
  public long length() {
    return length.get();
  }

  /** Sets the next bytes of the file aside, and gives their position. */
  public long reserve(int bytes) {
    return length.getAndAdd(bytes);
  }

  /** Fills a reserved place. Several threads may call this at once. */
  public void writeAt(long position, byte[] bytes, int from, int count) {
    try {
      for (int done = 0; done < count; ) {
        int length = Math.min(count - done, LARGEST_TRANSFER);
        done += channel.write(ByteBuffer.wrap(bytes, from + done, length), position + done);
      }
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    writeAt(reserve(count), bytes, from, count);
  }
}
