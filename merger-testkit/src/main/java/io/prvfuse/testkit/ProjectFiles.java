package io.prvfuse.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find recorded traces. */
public final class ProjectFiles {
  private ProjectFiles() {}

  /** The root of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("prvfuse.root", "..")).toAbsolutePath().normalize();
  }

  /** A file under {@code testdata}. */
  public static Path testdata(String name) {
    return root().resolve("testdata").resolve(name);
  }

  /** A file of the reference material beside the checkout. Skips the test where it is absent. */
  public static Path reference(String name) {
    Path file = root().resolveSibling("shared").resolve(name);
    assumeTrue(Files.exists(file), "the reference file " + name + " is not beside the checkout");
    return file;
  }
}
