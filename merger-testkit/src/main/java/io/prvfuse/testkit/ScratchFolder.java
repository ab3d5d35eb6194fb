package io.prvfuse.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A temporary folder of plain files for property tests, which have no {@code @TempDir}. */
public final class ScratchFolder implements AutoCloseable {
  private final Path folder;

  /** Makes the folder. */
  public ScratchFolder() {
    try {
      folder = Files.createTempDirectory("prvfuse-test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file in the folder. */
  public Path resolve(String name) {
    return folder.resolve(name);
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
      Files.delete(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
