package io.prvfuse.paraver;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.InputFiles;
import io.prvfuse.api.internal.WorkerBudget;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.index.PackedTrace;
import io.prvfuse.paraver.internal.index.TraceLoader;
import io.prvfuse.paraver.internal.scan.ScanResult;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads traces. Immutable: each setting gives a new reader. Get one from {@link Paraver#reader()}.
 */
public final class TraceReader {

  private final Workspace workspace;
  private final boolean allowTruncated;
  private final @Nullable Path indexFolder;

  TraceReader(Workspace workspace, boolean allowTruncated, @Nullable Path indexFolder) {
    this.indexFolder = indexFolder;
    this.workspace = workspace;
    this.allowTruncated = allowTruncated;
  }

  /**
   * A reader whose runs use these threads, this temporary folder and this listener. Where a trace
   * has threads so long that the heap holds only a few at once, its run uses fewer.
   */
  public TraceReader workspace(Workspace resources) {
    return new TraceReader(resources, allowTruncated, indexFolder);
  }

  /**
   * A reader that uses the whole lines of a file that is cut off, and warns, instead of failing.
   */
  public TraceReader allowTruncated(boolean allow) {
    return new TraceReader(workspace, allow, indexFolder);
  }

  /**
   * A reader that writes indexes to this folder, and looks for them there before it looks beside
   * the traces.
   */
  public TraceReader indexFolder(Path folder) {
    return new TraceReader(workspace, allowTruncated, folder);
  }

  /**
   * Stores a trace's packed form, so that later readers need not scan its text. They use the index
   * while it is fresh; otherwise they warn and read the trace. An index is a cache, and another
   * version of prvfuse does not use it.
   *
   * @return the index, which lies beside the trace unless there is an {@link #indexFolder}
   * @throws PrvfuseException as {@link #read}, and if the index cannot be written
   */
  public Path index(Path trace) {
    return new TraceLoader(workspace, allowTruncated, indexFolder).index(trace);
  }

  /**
   * Reads a .prv or .prv.gz, with the .pcf and .row beside it if there are any. A fresh {@link
   * #index} is used in place of the text.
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
    InputFiles.refuseRepeats(traces);
    List<PackedTrace> packed = new TraceLoader(workspace, allowTruncated, indexFolder).load(traces);
    try {
      Workspace affordable = withinMemory(packed.stream().map(trace -> trace.scan).toList());
      return Runs.of(packed.stream().map(trace -> new ParaverRun(trace, affordable)).toList());
    } catch (RuntimeException | Error e) {
      packed.forEach(PackedTrace::close);
      throw e;
    }
  }

  private Workspace withinMemory(List<ScanResult> scans) {
    return WorkerBudget.affordable(
        workspace,
        scans.stream().mapToLong(ScanResult::largestUnpackedBytes).sum(),
        () -> scans.forEach(scan -> scan.store.spill()));
  }
}
