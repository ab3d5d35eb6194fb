package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.paraver.internal.format.Communicators;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.format.Header;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.tape.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the chunks of one trace add up to. Chunks are added one at a time, in the file's order. */
public final class ScanResult {
  // The tapes' unfinished blocks stay in memory, so they are smaller where threads are many.
  private static final int PENDING_BYTES = 8 << 20;

  private static final int BYTES_PER_EVENT = 80;
  private static final int BYTES_PER_VALUE = 16;
  private static final int MOST_COMMENTS = 2 * EventTypes.MOST_RUNS;

  public final TraceFiles files;
  public final Labels labels;
  public final ShapeTable shapes;
  public final Header header;
  public final BlockStore store;

  /** By thread: its states and events, and its ends of messages. */
  public final @Nullable Tape[] tapes;

  public final @Nullable Tape[] messageTapes;
  public final List<String> comments = new ArrayList<>();
  public final List<TextSpan> spans = new ArrayList<>();

  /** Whether the file is cut off, so that only its first {@link #lines} are used. */
  public boolean cutOff;

  public final Communicators communicators = new Communicators();

  /** The lines that were used, the header included. */
  public long lines = 1;

  /** The size of the file on disk. */
  public long fileSize;

  public long latestTime;
  public long recordsBeforeZero;
  public long garbageValues;
  public long firstGarbageLine;
  public OptionalLong epochNs = OptionalLong.empty();

  private final int blockBytes;
  private long epochTime = Long.MAX_VALUE;

  public ScanResult(
      TraceFiles files, Labels labels, ShapeTable shapes, Header header, BlockStore store) {
    this.files = files;
    this.labels = labels;
    this.shapes = shapes;
    this.header = header;
    this.store = store;
    tapes = new Tape[header.threads()];
    messageTapes = new Tape[header.threads()];
    blockBytes = BlockStore.blockBytes(PENDING_BYTES, header.threads());
  }

  void add(ChunkParser parser) {
    spans.add(parser.span(store));
    parser.records.appendTo(tapes, store, blockBytes);
    parser.messages.appendTo(messageTapes, store, blockBytes);
    parser.communicators.forEach(communicators::add);
    for (String comment : parser.comments) {
      if (comments.size() < MOST_COMMENTS && (Manifest.owns(comment) || isCutMarker(comment))) {
        comments.add(comment);
      }
    }
    if (garbageValues == 0) {
      firstGarbageLine = lines + parser.firstGarbageLine;
    }
    garbageValues += parser.events.garbageValues;
    if (parser.events.calendarNs != 0 && parser.events.calendarTime < epochTime) {
      epochTime = parser.events.calendarTime;
      epochNs = OptionalLong.of(parser.events.calendarNs - epochTime * header.unitNs());
    }
    lines += parser.lines;
    recordsBeforeZero += parser.beforeZero;
    latestTime = Math.max(latestTime, parser.latestTime);
  }

  /** About what the longest thread takes while it is unpacked, matched and fused. */
  public long largestUnpackedBytes() {
    return Arrays.stream(tapes)
        .filter(Objects::nonNull)
        .mapToLong(
            tape -> BYTES_PER_EVENT * tape.counts.events + BYTES_PER_VALUE * tape.counts.values)
        .max()
        .orElse(0);
  }

  /** Frees what only the scan needed. */
  void finish() {
    Map<BitSet, BitSet> counterSets = new HashMap<>();
    Stream.of(tapes, messageTapes)
        .flatMap(Arrays::stream)
        .filter(Objects::nonNull)
        .forEach(tape -> tape.finish(store, counterSets));
  }

  /** Whether Paraver's cutter made this trace from a longer one. */
  public boolean isCut() {
    return comments.stream().anyMatch(ScanResult::isCutMarker);
  }

  private static boolean isCutMarker(String comment) {
    return comment.contains(":CUTTER:");
  }
}
