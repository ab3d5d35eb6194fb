package io.prvfuse.paraver;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Visit;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.write.MergedTraceWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads and writes Paraver traces.
 *
 * <pre>{@code
 * try (Runs runs = Paraver.readAll(paths);
 *     FusedTable fused = Fusion.withDefaults().fuse(runs)) {
 *   Paraver.write(fused, Path.of("merged.prv"));
 * }
 * }</pre>
 */
public final class Paraver {
  private Paraver() {}

  /** A reader with the default settings. */
  public static TraceReader reader() {
    return new TraceReader(Workspace.defaults(), false, null);
  }

  /** Reads one trace with the default settings. See {@link TraceReader#read}. */
  public static Run read(Path trace) {
    return reader().read(trace);
  }

  /** Reads several traces with the default settings. See {@link TraceReader#readAll}. */
  public static Runs readAll(List<Path> traces) {
    return reader().readAll(traces);
  }

  /** The paths of a trace's .prv, .pcf and .row, whether or not they exist. */
  public static List<Path> files(Path trace) {
    return new TraceFiles(trace).all();
  }

  /**
   * Writes a merged trace with its .pcf and .row, compressed if the name ends in {@code .gz}. The
   * files appear whole or not at all, and replace any that are not inputs.
   */
  public static void write(FusedTable fused, Path trace) {
    try (Outputs outputs = Outputs.replacingExisting()) {
      outputs.protect(files(fused.base().path()));
      fused.otherRuns().forEach(run -> outputs.protect(files(fused.run(run).path())));
      files(trace).forEach(outputs::reserve);
      write(fused, trace, outputs);
      outputs.commit();
    }
  }

  /** Writes a merged trace's three files among other outputs, which the caller commits. */
  @SuppressWarnings("ReturnValueIgnored") // The caller knows the files.
  public static void write(FusedTable fused, Path trace, Outputs outputs) {
    try (Visit visit = Visit.of(fused)) {
      write(visit, trace, outputs).get();
    }
  }

  /** Does the same as part of a visit to a merge. The supplier writes the files, and names them. */
  public static Supplier<List<Path>> write(Visit visit, Path trace, Outputs outputs) {
    return visit.join(
        new MergedTraceWriter(visit.merge(), Optional.empty(), new TraceFiles(trace), outputs));
  }

  /**
   * The same with each head's phase, in the event type of BSC's ClusteringSuite. {@link
   * Views#writePhases} writes a view of it.
   */
  public static Supplier<List<Path>> write(
      Visit visit, Phasing phasing, Path trace, Outputs outputs) {
    return visit.join(
        new MergedTraceWriter(visit.merge(), Optional.of(phasing), new TraceFiles(trace), outputs));
  }
}
