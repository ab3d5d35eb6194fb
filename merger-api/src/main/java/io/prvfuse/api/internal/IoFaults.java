package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Turns Java's I/O exceptions into errors that name the file, the cause and the way out. */
public final class IoFaults {
  private IoFaults() {}

  /** The error for a file that could not be read. */
  public static PrvfuseException reading(Path file, IOException fault) {
    if (fault instanceof ClosedByInterruptException) {
      return Parallel.interrupted();
    }
    if (fault instanceof NoSuchFileException) {
      return new PrvfuseException(file, "there is no such file.", "Check the path.");
    }
    if (Files.isDirectory(file)) {
      return new PrvfuseException(file, "this is a folder.", "Name a file in it.");
    }
    return new PrvfuseException(
        file, "cannot be read: " + reason(fault) + ".", "Check the file and its permissions.");
  }

  /** The error for an output that could not be written. */
  public static PrvfuseException writing(Path file, IOException fault) {
    if (fault instanceof ClosedByInterruptException) {
      return Parallel.interrupted();
    }
    return new PrvfuseException(
        file,
        "cannot be written: " + reason(fault) + ".",
        "Choose a folder that you may write to and that has room.");
  }

  /** The system's words for a fault, without the path. */
  public static String reason(IOException fault) {
    if (fault instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (fault instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (fault instanceof FileAlreadyExistsException) {
      return "a file stands where a folder is needed";
    }
    String reason =
        fault instanceof FileSystemException system ? system.getReason() : fault.getMessage();
    return reason == null ? "input/output error" : reason;
  }
}
