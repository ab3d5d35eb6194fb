package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.scan.TextSpan;
import io.prvfuse.paraver.internal.text.Chunk;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The base's text, cut into ranges that workers read side by side. */
final class BaseText implements AutoCloseable {
  // Small ranges stay in a core's cache, but each needs a buffer while the threads are packed.
  private static final int SMALLEST_RANGE = 1 << 20;
  private static final int LARGEST_RANGE = 4 << 20;
  private static final int WANTED_RANGES = 1024;

  /**
   * Some of the base's spans that follow each other.
   *
   * @param latestTime the latest state or event up to its end; for the last range, any time
   * @param preambleEnd where the trace's first record begins, if that is in this range; else -1
   */
  record Range(
      int firstSpan, int endSpan, long position, int length, long latestTime, int preambleEnd) {}

  final List<Range> ranges = new ArrayList<>();

  private final ParaverRun base;
  private final TraceStream stream;
  private final Queue<Chunk> spare = new ConcurrentLinkedQueue<>();

  /** Of a compressed base: the ranges that were passed on the way to a later one. */
  private final Map<Integer, Chunk> readAhead = new HashMap<>();

  private int nextCompressed;

  BaseText(ParaverRun base) {
    this.base = base;
    cut(base.spans());
    stream = new TraceStream(base.path());
  }

  /** The text of a range, which must be as it was scanned. Each is read once, and then released. */
  Chunk read(int index) {
    Range range = ranges.get(index);
    Chunk text = stream.isCompressed() ? inflate(index) : fill(range);
    int at = 0;
    for (TextSpan span : base.spans().subList(range.firstSpan, range.endSpan)) {
      // Size and date would miss a file that was overwritten by a copy that keeps its date.
      if (stream.size() != base.fileSize()
          || BlockStore.checksum(text.bytes, at, span.length()) != span.checksum()) {
        throw changed();
      }
      at += span.length();
    }
    return text;
  }

  void release(Chunk text) {
    spare.add(text);
  }

  @Override
  public void close() {
    spare.clear();
    stream.close();
  }

  private synchronized Chunk inflate(int index) {
    for (; nextCompressed <= index; nextCompressed++) {
      readAhead.put(nextCompressed, fill(ranges.get(nextCompressed)));
    }
    return Objects.requireNonNull(readAhead.remove(index));
  }

  private Chunk fill(Range range) {
    Chunk text = spare.poll();
    text = text == null ? new Chunk(range.length) : text;
    text.growTo(range.length);
    text.length = range.length;
    text.bytes[range.length - 1] = '\n';
    int inFile = range.length - (base.spans().get(range.endSpan - 1).unterminated() ? 1 : 0);
    int filled =
        stream.isCompressed()
            ? stream.fill(text.bytes, 0, inFile)
            : stream.fillFrom(range.position, text.bytes, 0, inFile);
    if (filled < inFile) {
      throw changed();
    }
    return text;
  }

  private void cut(List<TextSpan> spans) {
    long total = spans.stream().mapToLong(TextSpan::length).sum();
    long wanted = Math.max(SMALLEST_RANGE, Math.min(LARGEST_RANGE, total / WANTED_RANGES));
    long position = 0;
    long latestTime = -1;
    boolean inPreamble = true;
    for (int next = 0; next < spans.size(); ) {
      int first = next;
      int length = 0;
      int preambleEnd = -1;
      for (;
          next < spans.size() && (next == first || length + spans.get(next).length() <= wanted);
          next++) {
        TextSpan span = spans.get(next);
        if (inPreamble && span.firstRecord() >= 0) {
          inPreamble = false;
          preambleEnd = length + span.firstRecord();
        }
        length += span.length();
        latestTime = Math.max(latestTime, span.latestTime());
      }
      ranges.add(
          new Range(
              first,
              next,
              position,
              length,
              next < spans.size() ? latestTime : Long.MAX_VALUE,
              preambleEnd));
      position += length;
    }
  }

  private PrvfuseException changed() {
    return TraceStream.changed(base.path());
  }
}
