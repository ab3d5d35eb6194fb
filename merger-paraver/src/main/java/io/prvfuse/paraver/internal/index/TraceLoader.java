package io.prvfuse.paraver.internal.index;

import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.scan.ScanScheduler;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gets traces in packed form, from their indexes where those are fresh, and makes indexes.
 *
 * @param folder where indexes are written, and looked for first; null for beside the traces
 */
public record TraceLoader(Workspace workspace, boolean allowTruncated, @Nullable Path folder) {
  /** The traces, in order. The caller closes them. */
  public List<PackedTrace> load(List<Path> traces) {
    Map<Path, PackedTrace> loaded = new HashMap<>();
    Map<Path, List<String>> warnings = new HashMap<>();
    try {
      for (Path trace : traces) {
        PackedTrace indexed =
            fromIndex(trace, warnings.computeIfAbsent(trace, first -> new ArrayList<>()));
        if (indexed != null) {
          loaded.put(trace, indexed);
        }
      }
      for (ScanResult scan :
          scan(traces.stream().filter(trace -> !loaded.containsKey(trace)).toList())) {
        Path trace = scan.files.prv();
        loaded.put(
            trace, new PackedTrace(scan, null, warnings.getOrDefault(trace, List.of()), workspace));
      }
    } catch (RuntimeException | Error e) {
      loaded.values().forEach(PackedTrace::close);
      throw e;
    }
    return traces.stream().map(trace -> Objects.requireNonNull(loaded.get(trace))).toList();
  }

  /** Scans a trace and writes its index, which appears whole or not at all. */
  public Path index(Path trace) {
    // This gives the usual error for what is no trace file, before anything is written.
    new TraceStream(trace).close();
    TraceStamp stamp = TraceStamp.of(trace);
    Path index = folder == null ? IndexFile.beside(trace) : IndexFile.inFolder(folder, trace);
    try (Outputs outputs = Outputs.replacingExisting()) {
      outputs.protect(new TraceFiles(trace).all());
      try {
        outputs.reserve(index);
      } catch (PrvfuseException e) {
        throw e.mendedBy(Setting.INDEX_FOLDER);
      }
      ScanResult scan = scan(List.of(trace)).get(0);
      try {
        if (!TraceStamp.of(trace).equals(stamp)) {
          throw TraceStream.changed(trace);
        }
        IndexFile.write(scan, stamp, outputs.open(index));
      } catch (IOException e) {
        throw IoFaults.writing(index, e);
      } finally {
        scan.store.close();
      }
      outputs.commit();
    }
    return index;
  }

  private List<ScanResult> scan(List<Path> traces) {
    return traces.isEmpty()
        ? List.of()
        : ScanScheduler.scan(traces, ShapeTable::new, workspace, allowTruncated);
  }

  private @Nullable PackedTrace fromIndex(Path trace, List<String> warnings) {
    if (!Files.isRegularFile(trace) || !Files.isReadable(trace)) {
      return null;
    }
    List<Path> places =
        folder == null
            ? List.of(IndexFile.beside(trace))
            : List.of(IndexFile.inFolder(folder, trace), IndexFile.beside(trace));
    for (Path index : places.stream().filter(Files::exists).toList()) {
      try {
        ScanResult scan = IndexFile.read(index, trace);
        if (allowTruncated || !scan.cutOff) {
          return new PackedTrace(scan, index, List.of(), workspace);
        }
        // The scan of the text says where it is cut off.
        scan.store.close();
      } catch (IndexFile.Unusable e) {
        warnings.add(PackedTrace.notUsed(index, String.valueOf(e.getMessage())));
      }
    }
    return null;
  }
}
