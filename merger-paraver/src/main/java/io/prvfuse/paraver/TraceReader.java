package io.prvfuse.paraver;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.scan.ScanScheduler;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads traces. Immutable: each setting gives a new reader. Get one from {@link Paraver#reader()}.
 */
public final class TraceReader {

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
    for (int later = 1; later < traces.size(); later++) {
      refuseRepeat(traces.subList(0, later), traces.get(later));
    }
    List<ScanResult> scans = ScanScheduler.scan(traces, ShapeTable::new, workspace, allowTruncated);
    try {
      Workspace affordable = withinMemory(scans);
      return Runs.of(scans.stream().map(scan -> new ParaverRun(scan, affordable)).toList());
    } catch (RuntimeException | Error e) {
      scans.forEach(scan -> scan.store.close());
      throw e;
    }
  }

  /** Each worker unpacks one thread of every run, so long threads allow only a few workers. */
  private Workspace withinMemory(List<ScanResult> scans) {
    long perWorker = 1 + scans.stream().mapToLong(ScanResult::largestUnpackedBytes).sum();
    long heap = Runtime.getRuntime().maxMemory();
    long room = heap / 2;
    if (room / perWorker < Math.min(2, workspace.threads())) {
      scans.forEach(scan -> scan.store.spill());
      room = heap * 2 / 3;
    }
    return workspace.withThreads(
        (int) Math.max(1, Math.min(workspace.threads(), room / perWorker)));
  }

  private static void refuseRepeat(List<Path> earlier, Path trace) {
    try {
      for (Path other : earlier) {
        if (Files.exists(other) && Files.exists(trace) && Files.isSameFile(other, trace)) {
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
