package io.prvfuse.otf2.internal.binary;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Walks the records of a file of definitions or events, with one chunk in memory. See {@link
 * Encoding}. After {@link #next}, the methods of {@link Fields} read that record.
 */
public final class RecordReader extends Fields implements AutoCloseable {
  /** What {@link #next} gives after the last record. */
  public static final int END = -1;

  private final FileChannel channel;
  private final long fileSize;
  final int chunkSize;
  final boolean hasEvents;
  private final boolean allowTruncated;
  private int limit;
  private long ticks;
  private long records;
  private long lastOfChunk;

  /** Where the record begins, or the attribute list that belongs to it. */
  int start;

  private RecordReader(Path file, int chunkSize, boolean hasEvents, boolean allowTruncated) {
    super(file, new byte[SLACK]);
    this.chunkSize = chunkSize;
    this.hasEvents = hasEvents;
    this.allowTruncated = allowTruncated;
    try {
      channel = FileChannel.open(file);
      fileSize = channel.size();
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
    offset = -chunkSize;
  }

  /** Opens a file of definitions. */
  public static RecordReader ofDefinitions(Path file, Anchor anchor) {
    return new RecordReader(file, anchor.definitionChunk(), false, false);
  }

  /** Opens a file of events. If it may be cut off, it ends after its last whole event. */
  public static RecordReader ofEvents(Path file, Anchor anchor, boolean allowTruncated) {
    return new RecordReader(file, anchor.eventChunk(), true, allowTruncated);
  }

  /** Moves to the next record, and gives its kind or {@link #END}. */
  public int next() {
    start = end;
    while (true) {
      int at = end;
      int kind = at < limit ? bytes[at] & 0xff : Encoding.END_OF_CHUNK;
      if (kind <= Encoding.CHUNK_HEADER) {
        if (!crossChunk(kind)) {
          return END;
        }
        start = end;
      } else if (!frame(kind, at + 1)) {
        return endEarly();
      } else if (hasEvents && kind == Encoding.TIMESTAMP) {
        ticks = load(position, Long.BYTES);
        start = end;
      } else if (!hasEvents || kind != Encoding.ATTRIBUTE_LIST) {
        records++;
        return kind;
      }
    }
  }

  /** The event's time, on the clock of its location. */
  public long ticks() {
    return ticks;
  }

  /** The number of records so far. */
  public long records() {
    return records;
  }

  /** Whether the file has its last two bytes. It reads only those, so it is no proof. */
  public boolean looksWhole() {
    byte[] last = new byte[2];
    if (fileSize >= Encoding.HEADER_BYTES + last.length) {
      fill(last, last.length, fileSize - last.length);
    }
    return last[0] == Encoding.END_OF_FILE && last[1] == Encoding.END_OF_BUFFER;
  }

  /** The error for a file that ends too early. */
  public PrvfuseException cutOff() {
    String cause = "the file ends after " + fileSize + " bytes, so it looks cut off.";
    return hasEvents
        ? new PrvfuseException(
                file, cause, "Copy the archive again, or allow its whole events to be used.")
            .mendedBy(Setting.ALLOW_TRUNCATED)
        : new PrvfuseException(file, cause, "Copy the archive again, or trace the run again.");
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  /** The byte order of the file, even before its first record is read. */
  boolean isBigEndian() {
    byte[] first = new byte[2];
    if (fileSize >= first.length) {
      fill(first, first.length, 0);
    }
    return first[1] == Encoding.BIG_ENDIAN;
  }

  /** Finds where a record's fields begin and end, and tells whether the chunk holds them all. */
  private boolean frame(int kind, int at) {
    long length = bytes[at] & 0xff;
    position = at + 1;
    if (hasEvents && kind == Encoding.TIMESTAMP) {
      position = at;
      length = Long.BYTES;
    } else if (hasEvents && EventKind.isOneNumber(kind)) {
      position = at;
      length = length == Encoding.ALL_ONES ? 1 : 1 + length;
    } else if (length == Encoding.LONG_LENGTH) {
      length = load(position, Long.BYTES);
      position += Long.BYTES;
    }
    end = position + (int) length;
    return length >= 0 && length <= limit - position;
  }

  /** Handles a byte that begins no record, and tells whether there may be more records. */
  private boolean crossChunk(int kind) {
    position = end;
    if (kind != Encoding.END_OF_CHUNK && kind != Encoding.END_OF_FILE) {
      throw damaged("no record can begin with the byte " + kind);
    }
    if (end >= limit && offset >= 0) {
      return endEarly() != END;
    }
    // Zeros in place of data look like the end of a chunk, and only this count tells them apart.
    if (hasEvents && records != lastOfChunk) {
      throw damaged("a chunk ends with event " + records + " and not with " + lastOfChunk);
    }
    if (kind == Encoding.END_OF_FILE) {
      if (fileSize - offset - position > 2) {
        throw damaged("the records end before the file does");
      }
      return false;
    }
    return loadChunk() || endEarly() != END;
  }

  private boolean loadChunk() {
    offset += chunkSize;
    limit = (int) Math.max(0, Math.min(chunkSize, fileSize - offset));
    if (limit < Encoding.HEADER_BYTES) {
      return false;
    }
    if (bytes.length < limit + SLACK) {
      bytes = new byte[limit + SLACK];
    }
    fill(bytes, limit, offset);
    position = 0;
    end = Encoding.HEADER_BYTES;
    boolean wasBigEndian = bigEndian;
    if (!readByteOrder() || (offset > 0 && bigEndian != wasBigEndian)) {
      throw damaged("a chunk has no header");
    }
    long first = fixed(Long.BYTES);
    lastOfChunk = fixed(Long.BYTES);
    if (hasEvents && first != records + 1) {
      throw damaged("a chunk begins with event " + first + " and not with " + (records + 1));
    }
    return true;
  }

  private int endEarly() {
    if (offset + limit < fileSize && limit >= Encoding.HEADER_BYTES) {
      throw damaged("a record does not fit in its chunk");
    }
    if (looksWhole()) {
      throw damaged("the last record does not end with the file");
    }
    if (!allowTruncated) {
      throw cutOff();
    }
    return END;
  }

  private void fill(byte[] into, int length, long from) {
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(into, 0, length); rest.hasRemaining(); ) {
        if (channel.read(rest, from + rest.position()) < 0) {
          throw cutOff();
        }
      }
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }
}
