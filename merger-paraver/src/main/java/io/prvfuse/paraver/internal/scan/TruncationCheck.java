package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.text.Chunk;
import java.util.Locale;
import java.util.Optional;

/**
 * Tells whether a scanned trace is cut off. A file that was cut inside a number or between two
 * lines still parses. It is recognised because it stops before the header's end time, and lacks its
 * last line feed or the end of the application.
 */
final class TruncationCheck {
  // Traces that people type have a loose end time, and often no last line feed.
  private static final int MOST_TYPED_LINES = 200;

  private TruncationCheck() {}

  /** Adds the last line if it is whole. Refuses a trace that is cut off, unless that is allowed. */
  static void settle(TraceScan scan, boolean allowed) {
    ScanResult result = scan.result;
    Optional<String> cause =
        scan.stream.gzipCutOff() ? Optional.of("the gzip data ends too soon") : addLastLine(scan);
    result.cutOff = cause.isPresent();
    if (allowed || cause.isEmpty()) {
      return;
    }
    String whole = String.format(Locale.ROOT, "the first %,d lines", result.lines);
    throw new PrvfuseException(
            scan.files.prv(),
            result.lines + 1,
            cause.get() + ", so the file looks cut off.",
            "Run mpi2prv or copy the file again, or allow truncated traces to use " + whole + ".")
        .mendedBy(Setting.ALLOW_TRUNCATED);
  }

  private static Optional<String> addLastLine(TraceScan scan) {
    ScanResult result = scan.result;
    ChunkParser parser = scan.newParser();
    Chunk last = scan.unterminated;
    try {
      if (last != null) {
        parser.parse(last, 0);
      }
    } catch (BadRecord bad) {
      return Optional.of(String.valueOf(bad.getMessage()).replaceFirst("\\.$", ""));
    }
    long latestNs = Math.max(result.latestTime, parser.latestTime) * result.header.unitNs();
    boolean neverEnds =
        !result.isCut()
            && result.shapes.any((type, value) -> type == EventTypes.APPLICATION && value != 0)
            && !result.shapes.any((type, value) -> type == EventTypes.APPLICATION && value == 0);
    boolean stopsInLine = last != null && result.lines > MOST_TYPED_LINES && !result.isCut();
    if (latestNs < result.header.endNs() && (neverEnds || stopsInLine)) {
      return Optional.of(
          String.format(
              Locale.ROOT,
              "the records stop at %,d ns of the %,d ns in the header",
              latestNs,
              result.header.endNs()));
    }
    if (last != null) {
      result.add(parser);
    }
    return Optional.empty();
  }
}
