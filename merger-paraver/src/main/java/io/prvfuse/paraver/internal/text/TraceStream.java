package io.prvfuse.paraver.internal.text;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.mozilla.universalchardet.UnicodeBOMInputStream;

/**
 * Reads a .prv as chunks of whole lines, without a byte order mark. The file may be plain or gzip,
 * whatever its name. Only one thread may use it at a time, except where a method says otherwise.
 */
public final class TraceStream implements AutoCloseable {
  private static final int LARGEST_READ = 1 << 18;
  private static final int END_OF_CHUNK = 4 << 10;

  private final Path file;
  private final FileChannel channel;
  private final InputStream in;
  private final long size;
  private final int markBytes;
  private boolean compressed;
  private byte[] carried = new byte[0];

  /** Of a plain file: where in its text the next read begins. */
  private long offset;

  private int sequence;
  private boolean ended;
  private boolean gzipCutOff;

  public TraceStream(Path file) {
    this.file = file;
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Files.isDirectory(file)
          ? new PrvfuseException(file, "this is a folder, not a trace.", "Name the traces in it.")
          : new PrvfuseException(
              file,
              "this is a pipe or a device, and a trace is read twice.",
              "Save it as a file; .prv.gz is fine.");
    }
    try {
      channel = FileChannel.open(file);
      size = channel.size();
      UnicodeBOMInputStream text = open(channel);
      markBytes = text.getBOM().getBytes().length;
      in = text;
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  /** The error for a trace that is no longer what was scanned. */
  public static PrvfuseException changed(Path file) {
    return new PrvfuseException(
        file,
        "the file changed while it was being used.",
        "Wait until it is complete, and start again.");
  }

  /** The file's size on disk. */
  public long size() {
    return size;
  }

  /** How many of the file's bytes have been read. */
  public long position() {
    if (!compressed) {
      return markBytes + offset;
    }
    try {
      // The stream closes the file at its end.
      return channel.isOpen() ? channel.position() : size;
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  public boolean isCompressed() {
    return compressed;
  }

  /** Whether the compressed data ended too soon. */
  public boolean gzipCutOff() {
    return gzipCutOff;
  }

  /** The first bytes, which {@link #claim} gives again. */
  public byte[] peek(int count) {
    byte[] start = new byte[count];
    carried = Arrays.copyOf(start, fill(start, 0, count));
    return carried;
  }

  /**
   * Gives the chunk the next lines, or returns false at the end. A last line with no line feed
   * comes alone. Most of the bytes may be left for {@link #complete} to read.
   *
   * @param wanted about how many bytes to give; a longer line is given whole
   */
  public boolean claim(Chunk chunk, int wanted) {
    chunk.sequence = sequence++;
    int limit = Math.max(wanted, carried.length + 1);
    chunk.growTo(limit);
    System.arraycopy(carried, 0, chunk.bytes, 0, carried.length);
    int filled =
        readsEndAlone(chunk, carried.length, limit)
            ? limit
            : fill(chunk.bytes, carried.length, limit);
    int end = afterLastLineFeed(chunk.bytes, filled);
    while (end == 0 && !ended) {
      if (filled >= Limits.LINE_BYTES) {
        throw new BadRecord(
            "the line is longer than the limit of " + (Limits.LINE_BYTES >> 20) + " MiB.",
            "Check that this is a Paraver trace with Unix or Windows line ends.");
      }
      limit = Math.min(2 * limit, Limits.LINE_BYTES);
      chunk.growTo(limit);
      filled = fill(chunk.bytes, filled, limit);
      end = afterLastLineFeed(chunk.bytes, filled);
    }
    chunk.unterminated = end == 0 && filled > 0;
    if (chunk.unterminated) {
      chunk.bytes[filled++] = '\n';
      end = filled;
    }
    carried = Arrays.copyOfRange(chunk.bytes, end, filled);
    chunk.length = end;
    return end > 0;
  }

  /** Reads the rest of a claimed chunk. Several threads may call this at once. */
  public void complete(Chunk chunk) {
    Chunk.Unread unread = chunk.unread;
    if (unread != null
        && fillFrom(unread.position(), chunk.bytes, unread.from(), unread.end()) < unread.end()) {
      throw changed(file);
    }
  }

  /**
   * Reads the bytes at a position of a plain file. Several threads may call this at once.
   *
   * @return as {@link #fill}
   */
  public int fillFrom(long position, byte[] bytes, int from, int end) {
    int filled = from;
    try {
      for (int read = 0; read >= 0 && filled < end; filled += Math.max(read, 0)) {
        read =
            channel.read(
                ByteBuffer.wrap(bytes, filled, Math.min(end - filled, LARGEST_READ)),
                markBytes + position + filled - from);
      }
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
    return filled;
  }

  @Override
  public void close() {
    try (channel) {
      in.close();
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  /**
   * The end of a chunk tells where the next begins, so other workers wait for no more than that.
   */
  private boolean readsEndAlone(Chunk chunk, int from, int limit) {
    chunk.unread = null;
    int last = limit - END_OF_CHUNK;
    if (compressed
        || ended
        || last <= from
        || fillFrom(offset + last - from, chunk.bytes, last, limit) < limit
        || afterLastLineFeed(chunk.bytes, limit) <= last) {
      return false;
    }
    chunk.unread = new Chunk.Unread(offset, from, last);
    offset += limit - from;
    return true;
  }

  private UnicodeBOMInputStream open(FileChannel source) throws IOException {
    try {
      InputStream content = Gzip.unpacked(Channels.newInputStream(source));
      compressed = content instanceof GZIPInputStream;
      return new UnicodeBOMInputStream(content, true);
    } catch (EOFException | ZipException e) {
      source.close();
      throw damagedGzip();
    }
  }

  /** Reads text as it is, until the end of the range or of the file, and gives where it stopped. */
  public int fill(byte[] bytes, int from, int end) {
    if (compressed) {
      return inflate(bytes, from, end);
    }
    int filled = ended ? from : fillFrom(offset, bytes, from, end);
    offset += filled - from;
    ended |= filled < end;
    return filled;
  }

  private int inflate(byte[] bytes, int from, int end) {
    int filled = from;
    try {
      while (!ended && filled < end) {
        int read = in.read(bytes, filled, Math.min(end - filled, LARGEST_READ));
        ended = read < 0;
        filled += Math.max(read, 0);
      }
    } catch (EOFException e) {
      ended = true;
      gzipCutOff = true;
    } catch (ZipException e) {
      throw damagedGzip();
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
    return filled;
  }

  private PrvfuseException damagedGzip() {
    return new PrvfuseException(
        file, "the gzip data is damaged or cut off.", "Copy or compress the trace again.");
  }

  private static int afterLastLineFeed(byte[] bytes, int length) {
    int end = length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }
}
