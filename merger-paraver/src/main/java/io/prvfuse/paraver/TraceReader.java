package io.prvfuse.paraver;

import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.scan.ChunkParser;
import io.prvfuse.paraver.internal.scan.TraceScan;
import io.prvfuse.paraver.internal.scan.TruncationCheck;
import io.prvfuse.paraver.internal.text.Chunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads traces. Immutable: each setting gives a new reader. Get one from {@link Paraver#reader()}.
 */
public final class TraceReader {
  // A chunk should fit in a core's cache. With very many threads it is larger, so that it still
  // holds several lines of each.
  private static final int SMALLEST_CHUNK = 512 << 10;
  private static final int LARGEST_CHUNK = 4 << 20;
  private static final int CHUNK_BYTES_PER_THREAD = 1 << 10;

  private final Workspace workspace;
  private final boolean allowTruncated;

  TraceReader(Workspace workspace, boolean allowTruncated) {
    this.workspace = workspace;
    this.allowTruncated = allowTruncated;
  }

  /**
   * A reader whose runs use these threads, this temporary folder and this listener. Where a trace
   * has threads so long that the heap holds only a few at once, its run uses fewer.
   */
  public TraceReader workspace(Workspace resources) {
    return new TraceReader(resources, allowTruncated);
  }

  /**
   * A reader that uses the whole lines of a file that is cut off, and warns, instead of failing.
   */
  public TraceReader allowTruncated(boolean allow) {
    return new TraceReader(workspace, allow);
  }

  /**
   * Reads a .prv or .prv.gz, with the .pcf and .row beside it if there are any.
   *
   * @throws PrvfuseException if the file cannot be read or is not a whole trace
   */
  public Run read(Path trace) {
    return readAll(List.of(trace)).list().get(0);
  }

  /**
   * Reads several traces side by side.
   *
   * @throws PrvfuseException as {@link #read}, and if a trace is named twice
   */
  public Runs readAll(List<Path> traces) {
    List<TraceScan> scans = new ArrayList<>();
    try {
      for (Path trace : traces) {
        scans.add(new TraceScan(trace, workspace));
        refuseRepeat(traces.subList(0, scans.size() - 1), trace);
      }
      long bytes = scans.stream().mapToLong(TraceScan::unreadBytes).sum();
      workspace.progress().begin("reading", bytes, Progress.Unit.BYTES);
      Parallel.forEach(workspace.threads(), workspace.threads(), worker -> work(scans));
      scans.forEach(TraceScan::rethrow);
      Workspace affordable = withinMemory(scans);
      List<Run> runs = new ArrayList<>();
      for (TraceScan scan : scans) {
        runs.add(new ParaverRun(scan, TruncationCheck.settle(scan, allowTruncated), affordable));
      }
      return Runs.of(runs);
    } catch (RuntimeException | Error e) {
      scans.forEach(scan -> scan.result.store.close());
      throw e;
    } finally {
      scans.forEach(scan -> scan.stream.close());
    }
  }

  /** Each worker unpacks one thread of every run, so long threads allow only a few workers. */
  private Workspace withinMemory(List<TraceScan> scans) {
    long perWorker = 1 + scans.stream().mapToLong(scan -> scan.result.largestUnpackedBytes()).sum();
    long heap = Runtime.getRuntime().maxMemory();
    long room = heap / 2;
    if (room / perWorker < Math.min(2, workspace.threads())) {
      scans.forEach(scan -> scan.result.store.spill());
      room = heap * 2 / 3;
    }
    return workspace.withThreads(
        (int) Math.max(1, Math.min(workspace.threads(), room / perWorker)));
  }

  private static void work(List<TraceScan> scans) {
    int threads = scans.stream().mapToInt(scan -> scan.result.header.threads()).max().orElse(0);
    Chunk buffer =
        new Chunk(
            Math.max(SMALLEST_CHUNK, Math.min(LARGEST_CHUNK, threads * CHUNK_BYTES_PER_THREAD)));
    Map<TraceScan, ChunkParser> parsers = new HashMap<>();
    for (TraceScan current = choose(scans); current != null; current = choose(scans)) {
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
    for (TraceScan scan : scans) {
      long rank = scan.unreadBytes() - (scan.isBeingRead() ? Long.MAX_VALUE / 2 : 0);
      if (!scan.isExhausted() && rank > bestRank) {
        best = scan;
        bestRank = rank;
      }
    }
    return best;
  }

  private static void refuseRepeat(List<Path> earlier, Path trace) {
    try {
      for (Path other : earlier) {
        if (Files.isSameFile(other, trace)) {
          throw new PrvfuseException(
              trace,
              "the same trace is named twice"
                  + (other.equals(trace) ? "." : ", also as " + other + "."),
              "Name each run once.");
        }
      }
    } catch (IOException e) {
      throw IoFaults.reading(trace, e);
    }
  }
}
