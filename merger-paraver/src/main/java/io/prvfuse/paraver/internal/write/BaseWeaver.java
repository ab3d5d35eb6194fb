package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.Manifest;
import io.prvfuse.paraver.internal.text.Chunk;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.FieldCursor;
import io.prvfuse.paraver.internal.text.RecordPrefix;
import io.prvfuse.paraver.internal.text.TextBuffer;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Streams the base trace to the output, and puts each added record before the first state or event
 * of its time. Paraver shows the first of two values at one time, so a fused value hides the 0 that
 * Extrae writes at a change of set. Byte order marks, carriage returns and blank lines are left
 * out.
 */
final class BaseWeaver {
  private static final int FIELDS_BEFORE_TIME = 4;

  private final ParaverRun base;
  private final List<String> manifest;
  private final AddedEvents added;
  private final OutputPipe pipe;
  private final FieldCursor fields = new FieldCursor();
  private TextBuffer out = OutputPipe.newBuffer();
  private boolean inPreamble = true;
  private long lines;

  BaseWeaver(ParaverRun base, List<String> manifest, AddedEvents added, OutputPipe pipe) {
    this.base = base;
    this.manifest = manifest;
    this.added = added;
    this.pipe = pipe;
  }

  void copy() {
    Progress progress = base.workspace().progress();
    Chunk chunk = new Chunk(OutputPipe.BUFFER_BYTES / 2);
    try (TraceStream stream = new TraceStream(base.path())) {

      progress.begin("writing", stream.size(), Progress.Unit.BYTES);
      for (long reported = 0; stream.next(chunk); reported = stream.position()) {
        copyLines(chunk);
        flushIfFull();
        progress.advance(stream.position() - reported);
      }
      // Size and date would miss a file that was overwritten by a copy that keeps its date.
      if (stream.checksum() != base.checksum()) {
        throw changed();
      }
    } catch (BadRecord e) {
      throw changed();
    }

    addUpTo(Long.MAX_VALUE - 1);
    out = pipe.exchange(out);
  }

  /** Copies runs of lines at once, and breaks them only where something is added or left out. */
  private void copyLines(Chunk chunk) {
    byte[] bytes = chunk.bytes;
    fields.bytes = bytes;
    int copied = 0;
    int start = 0;
    for (long last = base.lines(); start < chunk.length && lines < last; lines++) {
      boolean timed = bytes[start] == '1' || bytes[start] == '2';
      int searchFrom = start;
      if (timed) {
        long time = timeOf(start);
        searchFrom = fields.at;
        if (time >= added.nextTime() || inPreamble) {
          out.append(bytes, copied, start);
          copied = start;
          addUpTo(time);
        }
      }
      int lineFeed = DigitCodec.lineFeed(bytes, searchFrom);
      if (!timed || bytes[lineFeed - 1] == '\r') {
        out.append(bytes, copied, start);
        copyCleaned(bytes, start, lineFeed);
        copied = lineFeed + 1;
      }
      start = lineFeed + 1;
    }
    out.append(bytes, copied, start);
  }

  private long timeOf(int start) {
    fields.lineStart = start;
    int length =
        RecordPrefix.length(
            DigitCodec.at(fields.bytes, start + 2), DigitCodec.at(fields.bytes, start + 10));
    fields.at = length <= RecordPrefix.LONGEST ? start + 2 + length : start + 1;
    for (int field = 0; length > RecordPrefix.LONGEST && field < FIELDS_BEFORE_TIME; field++) {
      fields.next();
    }
    return fields.nextSigned();
  }

  private void copyCleaned(byte[] bytes, int start, int lineFeed) {
    int end = lineFeed;
    while (end > start && FieldCursor.isSpace(bytes[end - 1])) {
      end--;
    }
    boolean oldManifest =
        bytes[start] == '#'
            && Manifest.owns(new String(bytes, start, end - start, StandardCharsets.UTF_8));
    if (end > start && !oldManifest) {
      if (bytes[start] == '3') {
        endPreamble();
      }
      out.append(bytes, start, end);
      out.endLine();
    }
  }

  private void addUpTo(long time) {
    endPreamble();
    while (added.nextTime() <= time) {
      added.writeNext(out);
      flushIfFull();
    }
  }

  /** Comments may only follow the communicators. */
  private void endPreamble() {
    if (inPreamble) {
      inPreamble = false;
      byte[] text = (String.join("\n", manifest) + "\n").getBytes(StandardCharsets.UTF_8);
      out.append(text, 0, text.length);
    }
  }

  private void flushIfFull() {
    if (out.size >= OutputPipe.BUFFER_BYTES / 2) {
      out = pipe.exchange(out);
    }
  }

  private PrvfuseException changed() {
    return new PrvfuseException(
        base.path(),
        "the file changed while it was being merged.",
        "Wait until it is complete, and merge again.");
  }
}
