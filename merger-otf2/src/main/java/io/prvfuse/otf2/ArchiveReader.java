package io.prvfuse.otf2;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.InputFiles;
import io.prvfuse.api.internal.WorkerBudget;
import io.prvfuse.otf2.internal.read.Archive;
import io.prvfuse.otf2.internal.read.Otf2Run;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads archives. Immutable: each setting gives a new reader. Get one from {@link Otf2#reader()}.
 */
public final class ArchiveReader {
  private final Workspace workspace;
  private final boolean allowTruncated;

  ArchiveReader(Workspace workspace, boolean allowTruncated) {
    this.workspace = workspace;
    this.allowTruncated = allowTruncated;
  }

  /**
   * A reader whose runs use these threads, this temporary folder and this listener. Where an
   * archive has threads so long that the heap holds only a few at once, its run uses fewer.
   */
  public ArchiveReader workspace(Workspace resources) {
    return new ArchiveReader(resources, allowTruncated);
  }

  /**
   * A reader that uses the whole events of a file that is cut off, and warns, instead of failing.
   */
  public ArchiveReader allowTruncated(boolean allow) {
    return new ArchiveReader(workspace, allow);
  }

  /**
   * Opens an archive by its .otf2 file or its folder. A thread's events are read whenever its
   * bursts are asked for, so the files must stay as they are, and damage inside one is reported
   * only then.
   *
   * @throws PrvfuseException if a file is missing, is cut off or cannot be read
   */
  public Run read(Path archive) {
    return readAll(List.of(archive)).list().get(0);
  }

  /**
   * Opens several archives.
   *
   * @throws PrvfuseException as {@link #read}, and if an archive is named twice
   */
  public Runs readAll(List<Path> archives) {
    List<Archive> opened =
        archives.stream().map(path -> new Archive(path, allowTruncated)).toList();
    InputFiles.refuseRepeats(opened.stream().map(archive -> archive.files.anchor()).toList());
    long bytesPerWorker = opened.stream().mapToLong(Otf2Run::largestUnpackedBytes).sum();
    Workspace affordable = WorkerBudget.affordable(workspace, bytesPerWorker, () -> {});
    return Runs.of(opened.stream().map(archive -> new Otf2Run(archive, affordable)).toList());
  }
}
