package io.prvfuse.api;

import io.prvfuse.api.internal.FileOutput;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One output under its hidden name. The process holds a lock on it, so a later run can tell the
 * leftovers of a killed process from the files of a live one.
 */
final class StagedFile {
  private static final String PREFIX = ".prvfuse-";
  private static final String SUFFIX = ".part";

  /** This process's files that are neither published nor discarded. */
  static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

  private final Path target;
  private final Path destination;
  private final Path hidden;
  private final FileChannel channel;
  private final FileOutput output;
  private final boolean replace;
  private boolean opened;

  StagedFile(Path target, boolean replace) {
    this.target = target;
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new PrvfuseException(target, "this is a device or a pipe.", "Name a plain file.");
      }
      Path named = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
      Path folder = Objects.requireNonNull(named.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      folder = folder.toRealPath();
      destination = folder.resolve(named.getFileName());
      // A link that leads nowhere holds no data, so it may always be replaced.
      this.replace = replace || Files.isSymbolicLink(destination);
      removeLeftovers(folder);
      String name = PREFIX + Long.toHexString(new SplittableRandom().nextLong()) + SUFFIX;
      hidden = folder.resolve(name);
      UNFINISHED.add(hidden);
      channel = create();
      output = new FileOutput(target, channel);
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  static PrvfuseException exists(Path target) {
    return new PrvfuseException(
            target, "this file exists.", "Choose another name, or allow it to be replaced.")
        .mendedBy(Setting.REPLACE_EXISTING);
  }

  static PrvfuseException namedTwice(Path target) {
    return new PrvfuseException(
        target, "two outputs would go to this file.", "Give each its own name.");
  }

  /** The file that will be written, with all links resolved. */
  Path destination() {
    return destination;
  }

  Path hidden() {
    return hidden;
  }

  OutputStream open() {
    if (opened) {
      throw namedTwice(target);
    }
    opened = true;
    try {
      keepAccessRights();
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
    return output;
  }

  /** Gives the file its name, and tells whether there was anything to publish. */
  boolean publish() {
    if (!opened || !UNFINISHED.contains(hidden)) {
      return false;
    }
    try {
      channel.truncate(output.length()).close();
      if (replace) {
        Files.move(hidden, destination, StandardCopyOption.ATOMIC_MOVE);
      } else {
        nameIfFree();
      }
    } catch (FileAlreadyExistsException e) {
      throw exists(target);
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
    discard();
    return true;
  }

  /** Takes back a published file, unless it replaced another one. */
  void withdraw() {
    if (!replace) {
      delete(destination);
    }
  }

  /** Removes the file but leaves it open, so that its writers meet no fault. */
  void unlink() {
    hidden.toFile().delete();
  }

  void discard() {
    try (channel) {
      delete(hidden);
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    } finally {
      UNFINISHED.remove(hidden);
    }
  }

  private FileChannel create() throws IOException {
    try {
      FileChannel file =
          FileChannel.open(hidden, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      tryLock(file);
      // Once the file is not empty, a later run may clear it away if this process is killed.
      file.write(ByteBuffer.allocate(1), 0);
      return file;
    } catch (IOException e) {
      UNFINISHED.remove(hidden);
      Files.deleteIfExists(hidden);
      throw e;
    }
  }

  private void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  /** A rename would replace a file that another job has just written, but a hard link fails. */
  private void nameIfFree() throws IOException {
    try {
      Files.createLink(destination, hidden);
    } catch (IOException | UnsupportedOperationException takenOrWithoutLinks) {
      Files.move(hidden, destination);
    }
  }

  /** Gives the new file the group and mode of the one that it replaces, before it has content. */
  private void keepAccessRights() throws IOException {
    PosixFileAttributeView own = Files.getFileAttributeView(hidden, PosixFileAttributeView.class);
    if (!replace || own == null || !Files.isRegularFile(destination)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(destination, PosixFileAttributes.class);
    try {
      own.setGroup(old.group());
    } catch (IOException notAMember) {
      // A user can give a file only to one of their own groups.
    }
    if (!own.readAttributes().permissions().equals(old.permissions())) {
      own.setPermissions(old.permissions());
    }
  }

  private static void removeLeftovers(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
      for (Path file : files) {
        // Closing any channel on a file drops the process's lock, so our own are never probed.
        if (!UNFINISHED.contains(file)) {
          removeIfAbandoned(file);
        }
      }
    }
  }

  private static void removeIfAbandoned(Path file) {
    try (FileChannel probe = FileChannel.open(file, StandardOpenOption.WRITE)) {
      // An empty file may be one that a live process has made and not locked yet.
      if (probe.size() > 0 && tryLock(probe)) {
        StagedFolder.removeBeside(file);
        Files.delete(file);
      }
    } catch (IOException notOurs) {
      // Another user's file, or one that has just been published.
    }
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException unsupported) {
      // Some cluster file systems have no locks; leftovers then stay.
      return false;
    }
  }
}
