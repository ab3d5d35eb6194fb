package io.prvfuse.otf2;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Visit;
import io.prvfuse.api.Workspace;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.write.MergedArchive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads and writes OTF2 archives. An archive is named by its .otf2 file or by its folder.
 *
 * <pre>{@code
 * try (Runs runs = Otf2.readAll(paths);
 *     FusedTable fused = Fusion.withDefaults().fuse(runs)) {
 *   Otf2.write(fused, Path.of("merged/traces.otf2"));
 * }
 * }</pre>
 */
public final class Otf2 {
  private Otf2() {}

  /** A reader with the default settings. */
  public static ArchiveReader reader() {
    return new ArchiveReader(Workspace.defaults(), false);
  }

  /** Reads one archive with the default settings. See {@link ArchiveReader#read}. */
  public static Run read(Path archive) {
    return reader().read(archive);
  }

  /** Reads several archives with the default settings. See {@link ArchiveReader#readAll}. */
  public static Runs readAll(List<Path> archives) {
    return reader().readAll(archives);
  }

  /** Whether a path ends in {@code .otf2}, or is something else that Score-P has written. */
  public static boolean isArchive(Path path) {
    return ArchiveFiles.isArchive(path);
  }

  /**
   * The paths of an archive's .otf2 file, its .def file and the folder of its events. A name that
   * ends in {@code .otf2} need not exist.
   */
  public static List<Path> files(Path archive) {
    boolean isAnchor = ArchiveFiles.isAnchorName(archive) && !Files.isDirectory(archive);
    return (isAnchor ? new ArchiveFiles(archive) : ArchiveFiles.find(archive)).all();
  }

  /**
   * Writes a merged archive. It appears whole or not at all, and replaces an archive that is not an
   * input, but nothing else.
   *
   * @param anchor a name that ends in {@code .otf2}
   * @throws PrvfuseException if the merge's base is not an archive
   */
  @SuppressWarnings("ReturnValueIgnored")
  public static void write(FusedTable fused, Path anchor) {
    try (Outputs outputs = Outputs.replacingExisting();
        Visit visit = Visit.of(fused)) {
      Stream.concat(Stream.of(fused.base()), fused.otherRuns().stream().map(fused::run))
          .map(Run::path)
          .filter(Otf2::isArchive)
          .forEach(input -> outputs.protect(files(input)));
      reserve(anchor, outputs);
      write(visit, anchor, outputs).get();
      outputs.commit();
    }
  }

  /** Checks now, before the long work, that a merged archive can be written among other outputs. */
  public static void reserve(Path anchor, Outputs outputs) {
    MergedArchive.reserve(newArchive(anchor), outputs);
  }

  /**
   * Lets a merged archive join the visit of a merge, among other outputs that the caller commits.
   *
   * @return what finishes the archive, and gives its {@link #files}
   */
  public static Supplier<List<Path>> write(Visit visit, Path anchor, Outputs outputs) {
    return visit.join(new MergedArchive(visit.merge(), newArchive(anchor), outputs));
  }

  private static ArchiveFiles newArchive(Path anchor) {
    // OTF2's own tools know the ending only in small letters.
    if (!ArchiveFiles.isAnchorName(anchor) || !anchor.toString().endsWith(".otf2")) {
      throw new PrvfuseException(
          anchor, "an archive's name must end in .otf2.", "Name it like merged/traces.otf2.");
    }
    return new ArchiveFiles(anchor);
  }
}
