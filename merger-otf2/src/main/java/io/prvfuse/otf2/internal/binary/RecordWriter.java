package io.prvfuse.otf2.internal.binary;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes a file of definitions or events, chunk by chunk. See {@link Encoding}. */
public final class RecordWriter {
  /** Each chunk keeps room for the two bytes that end the file. */
  private static final int END_BYTES = 2;

  private final Path file;
  private final OutputStream out;
  private final int chunkSize;
  private final boolean hasEvents;
  private final FieldWriter chunk;
  private final FieldWriter fields;
  private long records;
  private long ticks;
  private boolean isTimeWritten;

  /**
   * A writer whose records can be copied from a reader's.
   *
   * @param file the name for errors
   * @param out it is not closed
   */
  public RecordWriter(Path file, OutputStream out, RecordReader like) {
    this(file, out, like.chunkSize, like.hasEvents, like.isBigEndian());
  }

  /** A writer of any kind of file. */
  public RecordWriter(
      Path file, OutputStream out, int chunkSize, boolean hasEvents, boolean bigEndian) {
    this.file = file;
    this.out = out;
    this.chunkSize = chunkSize;
    this.hasEvents = hasEvents;
    chunk = new FieldWriter(bigEndian);
    fields = new FieldWriter(bigEndian);
    beginChunk();
  }

  /** Sets the time of the events that follow. */
  public void at(long timeTicks) {
    isTimeWritten &= timeTicks == ticks;
    ticks = timeTicks;
  }

  /** Adds a reader's current record as it is, with its attribute list. */
  public void copy(RecordReader in) {
    int length = in.end - in.start;
    beginRecord(length);
    chunk.append(in.bytes, in.start, length);
  }

  /** An empty list of fields, for {@link #write}. */
  public FieldWriter fields() {
    fields.size = 0;
    return fields;
  }

  /** Adds a record with the fields given since {@link #fields}. */
  public void write(int kind) {
    boolean isLong = fields.size >= Encoding.LONG_LENGTH;
    beginRecord(2 + (isLong ? Long.BYTES : 0) + fields.size);
    chunk.oneByte(kind);
    if (isLong) {
      chunk.oneByte(Encoding.LONG_LENGTH).fixed(fields.size, Long.BYTES);
    } else if (!hasEvents || !EventKind.isOneNumber(kind)) {
      chunk.oneByte(fields.size);
    }
    chunk.append(fields.bytes, 0, fields.size);
  }

  /** Ends the file, and gives the number of its records. */
  public long finish() {
    chunk.oneByte(Encoding.END_OF_FILE).oneByte(Encoding.END_OF_BUFFER);
    flush();
    return records;
  }

  private void beginRecord(int length) {
    int needed = length + (hasEvents ? Encoding.TIMESTAMP_BYTES : 0) + END_BYTES;
    if (needed > chunkSize - chunk.size) {
      nextChunk(needed);
    }
    if (hasEvents && !isTimeWritten) {
      chunk.oneByte(Encoding.TIMESTAMP).fixed(ticks, Long.BYTES);
      isTimeWritten = true;
    }
    records++;
  }

  private void nextChunk(int needed) {
    if (needed > chunkSize - Encoding.HEADER_BYTES) {
      throw new PrvfuseException(
          file, "a record is too long for the archive's chunks.", "Write a table instead.");
    }
    chunk.makeRoom(chunkSize - chunk.size);
    Arrays.fill(chunk.bytes, chunk.size, chunkSize, (byte) Encoding.END_OF_CHUNK);
    chunk.size = chunkSize;
    flush();
    beginChunk();
  }

  private void beginChunk() {
    chunk.size = 0;
    chunk.byteOrder().fixed(hasEvents ? records + 1 : 1, Long.BYTES).fixed(0, Long.BYTES);
    isTimeWritten = false;
  }

  private void flush() {
    chunk.store(Encoding.HEADER_BYTES - Long.BYTES, hasEvents ? records : 0, Long.BYTES);
    try {
      out.write(chunk.bytes, 0, chunk.size);
    } catch (IOException e) {
      throw IoFaults.writing(file, e);
    }
  }
}
