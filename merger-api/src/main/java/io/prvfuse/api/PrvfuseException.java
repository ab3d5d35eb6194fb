package io.prvfuse.api;

import java.nio.file.Path;

/**
 * Bad input or failed I/O. The message gives the place, the cause and, on a new line, the way out.
 */
public class PrvfuseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A fault that belongs to no single file. */
  public PrvfuseException(String cause, String advice) {
    super(cause + "\n" + advice);
  }

  /** A fault of a whole file. */
  public PrvfuseException(Path file, String cause, String advice) {
    this(file + ": " + cause, advice);
  }

  /** A fault on one line of a file, counted from 1. */
  public PrvfuseException(Path file, long line, String cause, String advice) {
    this(file + ":" + line + ": " + cause, advice);
  }
}
