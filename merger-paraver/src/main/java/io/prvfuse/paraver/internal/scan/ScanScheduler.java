package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.text.Chunk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scans several traces at once, and shares their chunks out among the workers. */
public final class ScanScheduler {
  /** Each worker keeps a parser for each trace that is under way, and their memory adds up. */
  private static final int MOST_UNDER_WAY = 4;

  private ScanScheduler() {}

  /** The results, in the order of the traces. The caller closes their stores. */
  public static List<ScanResult> scan(
      List<Path> traces, Supplier<ShapeTable> shapes, Workspace workspace, boolean allowTruncated) {
    List<TraceScan> scans = new ArrayList<>();
    try {
      traces.forEach(trace -> scans.add(new TraceScan(trace, shapes.get(), workspace)));
      long bytes = scans.stream().mapToLong(TraceScan::unreadBytes).sum();
      workspace.progress().begin("reading", bytes, Progress.Unit.BYTES);
      Parallel.forEach(workspace.threads(), workspace.threads(), worker -> work(scans));
      scans.forEach(TraceScan::rethrow);
      for (TraceScan scan : scans) {
        TruncationCheck.settle(scan, allowTruncated);
        scan.result.finish();
      }
      return scans.stream().map(scan -> scan.result).toList();
    } catch (RuntimeException | Error e) {
      scans.forEach(scan -> scan.result.store.close());
      throw e;
    } finally {
      scans.forEach(scan -> scan.stream.close());
    }
  }

  private static void work(List<TraceScan> scans) {
    Chunk buffer = new Chunk(0);
    Map<TraceScan, ChunkParser> parsers = new HashMap<>();
    for (TraceScan current = choose(scans); current != null; current = choose(scans)) {
      parsers.keySet().removeIf(TraceScan::isExhausted);
      current.step(buffer, parsers.computeIfAbsent(current, TraceScan::newParser));
      if (current.hasFailed()) {
        // Earlier files go on, so that the error is always that of the first bad file.
        scans.subList(scans.indexOf(current), scans.size()).forEach(TraceScan::stop);
      }
    }
  }

  /**
   * Prefers a file that nobody is reading, then the one with most left, so that all end together.
   */
  private static @Nullable TraceScan choose(List<TraceScan> scans) {
    TraceScan best = null;
    long bestRank = Long.MIN_VALUE;
    int underWay = 0;
    for (TraceScan scan : scans) {
      long rank = scan.unreadBytes() - (scan.isBeingRead() ? Long.MAX_VALUE / 2 : 0);
      if (!scan.isExhausted() && underWay++ < MOST_UNDER_WAY && rank > bestRank) {
        best = scan;
        bestRank = rank;
      }
    }
    return best;
  }
}
