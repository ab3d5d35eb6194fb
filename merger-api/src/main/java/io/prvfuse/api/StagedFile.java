package io.prvfuse.api;

import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One output under its hidden name. The process holds a lock on it, so a later run can tell the
 * leftovers of a killed process from the files of a live one.
 */
final class StagedFile {
  private static final String PREFIX = ".prvfuse-";
  private static final String SUFFIX = ".part";
  private static final long SMALL_FILE = 32 << 20;

  // Closing any channel on a file drops the process's lock, so our own files are never probed.
  private static final Set<String> OWN_NAMES = ConcurrentHashMap.newKeySet();

  private final Path target;
  private final Path destination;
  private final Path hidden;
  private final FileChannel channel;
  private boolean opened;
  private @Nullable BulkWriter bulk;

  StagedFile(Path target) {
    this.target = target;
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new PrvfuseException(target, "this is a device or a pipe.", "Name a plain file.");
      }
      destination = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
      Path folder = Objects.requireNonNull(destination.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      removeLeftovers(folder);
      String name = PREFIX + Long.toHexString(new SplittableRandom().nextLong()) + SUFFIX;
      OWN_NAMES.add(name);
      hidden = folder.resolve(name);
      channel = FileChannel.open(hidden, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      hidden.toFile().deleteOnExit();
      tryLock(channel);
      // No longer empty, the file can be cleared by a later run even if nothing more is written.
      channel.write(ByteBuffer.allocate(1), 0);
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  OutputStream open() {
    opened = true;
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int length) {
        try {
          append(bytes, from, length);
        } catch (IOException e) {
          throw IoFaults.writing(target, e);
        }
      }
    };
  }

  /** Writes what is still held back. It may find the disk full, so no file is published before. */
  void finish() {
    try {
      if (bulk != null && opened) {
        bulk.finish();
      }
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  void publish() {
    try {
      if (opened) {
        closeBulk();
        channel.truncate(channel.position()).close();
        Files.move(hidden, destination, StandardCopyOption.ATOMIC_MOVE);
        opened = false;
      }
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  void discard() {
    try (channel) {
      Files.deleteIfExists(hidden);
      closeBulk();
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  private void append(byte[] bytes, int from, int length) throws IOException {
    int done = 0;
    while (bulk == null && done < length) {
      int part = (int) Math.min(Math.min(length - done, 1 << 20), SMALL_FILE - channel.position());
      done += channel.write(ByteBuffer.wrap(bytes, from + done, part));
      if (channel.position() == SMALL_FILE) {
        bulk = new BulkWriter(hidden, channel);
      }
    }
    if (bulk != null) {
      bulk.write(bytes, from + done, length - done);
    }
  }

  private void closeBulk() throws IOException {
    if (bulk != null) {
      bulk.close();
    }
  }

  private static void removeLeftovers(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
      for (Path file : files) {
        if (!OWN_NAMES.contains(String.valueOf(file.getFileName()))) {
          removeIfAbandoned(file);
        }
      }
    }
  }

  private static void removeIfAbandoned(Path file) {
    try (FileChannel probe = FileChannel.open(file, StandardOpenOption.WRITE)) {
      // An empty file may be one that a live process has made and not locked yet.
      if (probe.size() > 0 && tryLock(probe)) {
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
