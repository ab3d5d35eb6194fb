package io.prvfuse.api;

import io.prvfuse.api.internal.IoFaults;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * An output that is a folder of plain files, under its hidden name. A folder cannot be locked, so a
 * {@link StagedFile} beside it shows that its process is alive.
 */
final class StagedFolder {
  private static final String NEW = ".new";
  private static final String OLD = ".old";

  private final Path target;
  private final boolean replace;
  private final StagedFile lock;
  private final Path hidden;
  private final Path replaced;
  private boolean published;

  StagedFolder(Path target, boolean replace) {
    this.target = target;
    this.replace = replace;
    lock = new StagedFile(target.resolveSibling(target.getFileName() + ".lock"), false);
    hidden = beside(lock.hidden(), NEW);
    replaced = beside(lock.hidden(), OLD);
    try {
      Files.createDirectory(hidden);
    } catch (IOException e) {
      lock.discard();
      throw IoFaults.writing(target, e);
    }
  }

  /** Removes the folders that belong to a hidden file, as far as that is possible. */
  static void removeBeside(Path lock) {
    Path old = beside(lock, OLD);
    remove(old);
    // Workers may still add files to the folder, and cannot once it has another name.
    beside(lock, NEW).toFile().renameTo(old.toFile());
    remove(old);
  }

  Path hidden() {
    return hidden;
  }

  /** Gives the folder its name. One that it replaces is kept until {@link #discard}. */
  void publish() {
    if (published) {
      return;
    }
    try {
      if (replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(target, replaced);
      }
      Files.move(hidden, target);
      published = true;
    } catch (FileAlreadyExistsException e) {
      throw StagedFile.exists(target);
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  /** Undoes {@link #publish}, however far that came. */
  void withdraw() {
    if (published) {
      published = !target.toFile().renameTo(hidden.toFile());
    }
    replaced.toFile().renameTo(target.toFile());
  }

  /** As {@link StagedFile#unlink}. */
  void unlink() {
    removeBeside(lock.hidden());
    lock.unlink();
  }

  void discard() {
    removeBeside(lock.hidden());
    lock.discard();
  }

  private static Path beside(Path file, String ending) {
    return file.resolveSibling(file.getFileName() + ending);
  }

  private static void remove(Path folder) {
    File[] files = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    folder.toFile().delete();
  }
}
