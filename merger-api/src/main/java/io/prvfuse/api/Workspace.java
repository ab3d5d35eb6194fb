package io.prvfuse.api;

import io.prvfuse.api.internal.BlockStore;
import java.nio.file.Path;

/** What the work may use: processor threads, a temporary folder and a progress listener. */
public final class Workspace {
  // Each worker has buffers of its own for reading and writing.
  private static final int BYTES_PER_THREAD = 24 << 20;

  private final int threads;
  private final Path temporaryFolder;
  private final Progress progress;

  private Workspace(int threads, Path temporaryFolder, Progress progress) {
    this.threads = threads;
    this.temporaryFolder = temporaryFolder;
    this.progress = progress;
  }

  /** The process's cores, as far as the heap allows; Java's temporary folder; no progress. */
  public static Workspace defaults() {
    return new Workspace(
        (int)
            Math.min(
                1 + BlockStore.plannedHeap() / BYTES_PER_THREAD,
                Runtime.getRuntime().availableProcessors()),
        Path.of(System.getProperty("java.io.tmpdir")),
        Progress.NONE);
  }

  /** A copy with another number of threads. Results never depend on it. */
  public Workspace withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("the number of threads must be at least 1");
    }
    return new Workspace(count, temporaryFolder, progress);
  }

  /** A copy with another folder for what does not fit in memory. */
  public Workspace withTemporaryFolder(Path folder) {
    return new Workspace(threads, folder, progress);
  }

  /** A copy with another listener. */
  public Workspace withProgress(Progress listener) {
    return new Workspace(threads, temporaryFolder, listener);
  }

  /** The most threads that work at once. */
  public int threads() {
    return threads;
  }

  /** The folder for what does not fit in memory. */
  public Path temporaryFolder() {
    return temporaryFolder;
  }

  /** The listener. */
  public Progress progress() {
    return progress;
  }
}
