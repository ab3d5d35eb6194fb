package io.prvfuse.paraver.internal.index;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.scan.ScanScheduler;
import io.prvfuse.paraver.internal.scan.TextSpan;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A trace in packed form, from its text or from its index. If a block of the index turns out to be
 * damaged, the text is scanned after all.
 */
public final class PackedTrace implements AutoCloseable {
  /** What is known of the whole trace. Its blocks are read through {@link #read}. */
  public final ScanResult scan;

  private final @Nullable Path index;
  private final Workspace workspace;
  private final List<String> warnings;
  private volatile ScanResult current;

  PackedTrace(ScanResult scan, @Nullable Path index, List<String> warnings, Workspace workspace) {
    this.scan = scan;
    this.index = index;
    this.warnings = new CopyOnWriteArrayList<>(warnings);
    this.workspace = workspace;
    current = scan;
  }

  static String notUsed(Path index, String reason) {
    return index
        + " "
        + reason
        + ", so the trace itself was read. Index the trace again, or delete that file.";
  }

  /** Runs a job that reads blocks, and that has no effect if it fails. */
  public <T> T read(Function<ScanResult, T> job) {
    try {
      return job.apply(current);
    } catch (BlockStore.DamagedBlock e) {
      return job.apply(fromText());
    }
  }

  /** What was wrong with an index. */
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void close() {
    scan.store.close();
    current.store.close();
  }

  private synchronized ScanResult fromText() {
    if (current == scan && index != null) {
      // With the same table of shapes, the new tapes mean the same as those of the index.
      ScanResult fresh =
          ScanScheduler.scan(
                  List.of(scan.files.prv()),
                  () -> scan.shapes,
                  workspace.withProgress(Progress.NONE),
                  scan.cutOff)
              .get(0);
      if (!checksums(fresh).equals(checksums(scan))) {
        fresh.store.close();
        throw TraceStream.changed(scan.files.prv());
      }
      warnings.add(notUsed(index, "is damaged"));
      current = fresh;
    }
    return current;
  }

  private static List<Integer> checksums(ScanResult scan) {
    return scan.spans.stream().map(TextSpan::checksum).toList();
  }
}
