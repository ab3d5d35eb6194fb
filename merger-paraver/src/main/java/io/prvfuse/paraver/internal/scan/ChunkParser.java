package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteWriter;
import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.Header;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.SegmentsByThread;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.tape.TapeSegment;
import io.prvfuse.paraver.internal.text.Chunk;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.FieldCursor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses chunks of one trace into a {@link TapeSegment} for each thread. It needs nothing from
 * other chunks, so each worker has its own. Tuned: it allocates nothing for a line.
 */
public final class ChunkParser {
  private static final int EIGHT_DIGITS = 100_000_000;
  private static final int IDLE = 0;
  private static final int RUNNING = 1;
  private static final int TRACING_OFF = 14;

  final SegmentsByThread records;
  final SegmentsByThread messages;
  final List<String> comments = new ArrayList<>();
  final List<String> communicators = new ArrayList<>();
  final EventParser events;

  /** The lines parsed in this chunk; after a fault, those before the bad one. */
  int lines;

  long latestTime;

  /** The records of this chunk that were skipped because their time is negative. */
  int beforeZero;

  /** The first line of this chunk with an impossible counter value, from 1; or 0. */
  int firstGarbageLine;

  // What goes into the chunk's TextSpan.
  private final ByteWriter steps = new ByteWriter(1 << 10);
  private long stepTime;
  private int stepAt;
  private int firstRecord;
  private int checksum;
  private int length;
  private boolean unterminated;
  private boolean untidy;

  private final Header header;
  private final KnownPrefixes prefixes;
  private final long latestAllowed;
  private final FieldCursor fields = new FieldCursor();

  // The colon and the digits before the last eight of the time that was parsed last, and what they
  // stand for. They are the same for thousands of records.
  private long headText = 1;
  private long headMask;
  private int headBytes;
  private long headTime;

  ChunkParser(Header header, Labels labels, ShapeTable shapes) {
    this.header = header;
    latestAllowed = Limits.TIME_NS / header.unitNs();
    records = new SegmentsByThread(header.threads());
    messages = new SegmentsByThread(header.threads());
    prefixes = new KnownPrefixes(header.threads());
    events = new EventParser(labels, shapes, fields);
  }

  void parse(Chunk chunk, int from) {
    reset();
    byte[] bytes = chunk.bytes;
    fields.bytes = bytes;
    length = chunk.length;
    unterminated = chunk.unterminated;
    checksum = BlockStore.checksum(bytes, 0, length);
    untidy = from > 0;
    for (int start = from; start < chunk.length; lines++) {
      fields.lineStart = start;
      fields.at = start + 1;
      start =
          switch (bytes[start]) {
            case '1' -> state();
            case '2' -> event();
            case '3' -> message();
            default -> otherLine(bytes, start);
          };
    }
  }

  /** What the writer needs to know of the chunk that was parsed last. */
  TextSpan span(BlockStore store) {
    return new TextSpan(
        length,
        unterminated,
        checksum,
        untidy || fields.sawTrailingSpace,
        firstRecord,
        stepTime,
        steps.drainTo(store));
  }

  private void reset() {
    steps.clear();
    stepTime = -1;
    stepAt = 0;
    firstRecord = -1;
    fields.sawTrailingSpace = false;
    records.clear();
    messages.clear();
    comments.clear();
    communicators.clear();
    lines = 0;
    beforeZero = 0;
    firstGarbageLine = 0;
    events.garbageValues = 0;
  }

  private int state() {
    int thread = prefix();
    long begin = time();
    long end = time();
    long state = fields.nextSigned();
    int nextLine = fields.endLine();
    if ((begin | end) < 0) {
      return skipBeforeZero();
    }
    TapeSegment segment = segment(thread, begin);
    segment.counts.states++;
    segment.counts.busyStates += state == IDLE || state == RUNNING ? 0 : 1;
    if (state == RUNNING && end > begin) {
      segment.running(begin, end);
    } else if (state == TRACING_OFF && end > begin) {
      segment.untraced(begin, end);
    }
    latestTime = Math.max(latestTime, end);
    return nextLine;
  }

  private int event() {
    int thread = prefix();
    long time = time();
    if (time < 0) {
      return skipBeforeZero();
    }
    TapeSegment segment = segment(thread, time);
    int nextLine = events.read(segment, time);
    if (events.garbageValues > 0 && firstGarbageLine == 0) {
      firstGarbageLine = lines + 1;
    }
    latestTime = Math.max(latestTime, time);
    return nextLine;
  }

  private int message() {
    firstRecord = firstRecord < 0 ? fields.lineStart : firstRecord;
    int sender = prefix();
    long sent = time();
    time();
    int receiver = prefix();
    long posted = time();
    long received = time();
    long size = fields.nextSigned();
    long tag = fields.nextSigned();
    int nextLine = fields.endLine();
    if ((sent | posted | received) < 0) {
      return skipBeforeZero();
    }
    // Extrae prints sizes as int32, so those over 2 GiB come out negative.
    size = size < 0 ? size & 0xFFFFFFFFL : size;
    messages.of(sender, sent).send(sent, receiver, size, tag);
    messages.of(receiver, posted).receive(posted, sent, received, sender, size, tag);
    return nextLine;
  }

  /** Paraver's cutter can shift a record to before the trace's start, and Paraver skips it. */
  private int skipBeforeZero() {
    beforeZero++;
    untidy = true;
    return DigitCodec.lineFeed(fields.bytes, fields.at) + 1;
  }

  private int otherLine(byte[] bytes, int start) {
    untidy = true;
    int end = DigitCodec.lineFeed(bytes, start);
    boolean communicator = (bytes[start] == 'c' || bytes[start] == 'i') && bytes[start + 1] == ':';
    if (bytes[start] == '#' || communicator) {
      (communicator ? communicators : comments)
          .add(new String(bytes, start, end - start, StandardCharsets.UTF_8).strip());
      return end + 1;
    }
    int first = start;
    while (FieldCursor.isSpace(bytes[first])) {
      first++;
    }
    boolean withoutBursts = bytes[start] == '4' && bytes[start + 1] == ':';
    if (first < end && !withoutBursts) {
      throw new BadRecord(
          "the line is not a Paraver record, which begins with 1:, 2:, 3:, c: or #.");
    }
    return end + 1;
  }

  private int parsePrefix() {
    int from = fields.at + 1;
    fields.next();
    long application = fields.next();
    long task = fields.next();
    long thread = fields.next();
    int index = header.indexOf(application, task, thread);
    if (index < 0) {
      throw undeclared(application, task, thread);
    }
    prefixes.add(fields.bytes, from, fields.at, index);
    return index;
  }

  private BadRecord undeclared(long application, long task, long thread) {
    return new BadRecord(
        "the header does not declare thread "
            + thread
            + " of task "
            + task
            + " of application "
            + application
            + " (it has "
            + header.tasks()
            + " tasks with "
            + header.threads()
            + " threads).",
        "Run mpi2prv again, with the .mpit files of all tasks.");
  }

  private long time() {
    byte[] bytes = fields.bytes;
    int tailAt = fields.at + headBytes;
    long tail = DigitCodec.at(bytes, tailAt);
    if ((DigitCodec.at(bytes, fields.at) & headMask) != headText
        || DigitCodec.digits(tail) != Long.BYTES
        || bytes[tailAt + Long.BYTES] != ':') {
      return parseTime();
    }
    fields.at = tailAt + Long.BYTES;
    return headTime + DigitCodec.value(tail, Long.BYTES);
  }

  private long parseTime() {
    int from = fields.at;
    long time = fields.nextSigned();
    if (time < -latestAllowed || time > latestAllowed) {
      throw new BadRecord("the time " + Long.toUnsignedString(time) + " is too large.");
    }
    int head = fields.at - from - Long.BYTES;
    if (head > 0
        && head <= Long.BYTES
        && fields.bytes[from + 1] != '-'
        && time <= latestAllowed - EIGHT_DIGITS) {
      headBytes = head;
      headMask = -1L >>> (Long.SIZE - Byte.SIZE * head);
      headText = DigitCodec.at(fields.bytes, from) & headMask;
      headTime = time - time % EIGHT_DIGITS;
    }
    return time;
  }

  /** Reads a cpu and a thread, and gives the thread. */
  private int prefix() {
    int thread = prefixes.skip(fields);
    return thread < 0 ? parsePrefix() : thread;
  }

  private TapeSegment segment(int thread, long time) {
    if (time > stepTime) {
      steps.unsigned(time - stepTime, fields.lineStart - stepAt);
      stepTime = time;
      stepAt = fields.lineStart;
      firstRecord = firstRecord < 0 ? stepAt : firstRecord;
    }
    TapeSegment segment = records.of(thread, time);
    if (segment.cpu < 0) {
      int end = fields.at;
      fields.at = fields.lineStart + 1;
      segment.cpu = fields.next() & Long.MAX_VALUE;
      fields.at = end;
    }
    return segment;
  }
}
