package io.prvfuse.otf2.internal.write;

import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.otf2.internal.binary.Anchor;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.binary.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder of a new archive's locations, while it still has a hidden name. */
final class ArchiveFolder {
  private static final Pattern OF_A_LOCATION = Pattern.compile("\\d+\\.(evt|def|snap)");

  private final Outputs outputs;
  private final Path target;
  private final Path hidden;

  /** Reserves the folder among the outputs, unless that is done. */
  ArchiveFolder(ArchiveFiles files, Outputs outputs) {
    this.outputs = outputs;
    target = files.folder();
    hidden = outputs.reserveFolder(target);
  }

  /** Refuses a name whose files are there and are anything but an archive's. */
  static void requireReplaceable(ArchiveFiles files) {
    Path folder = files.folder();
    boolean isArchive = Files.isRegularFile(files.anchor()) && Anchor.begins(files.anchor());
    for (Path path : files.all()) {
      if (Files.exists(path) && !isArchive) {
        throw notAnArchive(path, "this exists, and is not part of an OTF2 archive.");
      }
    }
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (Stream<Path> inside = Files.list(folder)) {
      Optional<Path> foreign = inside.filter(file -> !isOfALocation(file)).findFirst();
      if (foreign.isPresent()) {
        throw notAnArchive(foreign.get(), "this is not part of the archive, and would go with it.");
      }
    } catch (IOException e) {
      throw IoFaults.writing(folder, e);
    }
  }

  /**
   * Writes a file with the name and the layout of one of the base's, in place of an earlier try.
   *
   * @return the number of its records
   */
  long write(Path ofBase, RecordReader like, Consumer<RecordWriter> content) {
    Path name = Objects.requireNonNull(ofBase.getFileName());
    try (OutputStream stream = Files.newOutputStream(hidden.resolve(name))) {
      RecordWriter out = new RecordWriter(target.resolve(name), stream, like);
      content.accept(out);
      return out.finish();
    } catch (IOException e) {
      // If the folder is gone because the process is ending, this ends the work quietly.
      outputs.reserveFolder(target);
      throw IoFaults.writing(target.resolve(name), e);
    }
  }

  private static boolean isOfALocation(Path file) {
    return OF_A_LOCATION.matcher(String.valueOf(file.getFileName())).matches()
        && !Files.isDirectory(file);
  }

  private static PrvfuseException notAnArchive(Path path, String cause) {
    return new PrvfuseException(
        path, cause, "An archive replaces only an archive, so choose another name.");
  }
}
