package io.prvfuse.paraver.internal.format;

import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;

/**
 * A fault on a line. Whoever knows the file and the line's number turns it into the user's error.
 */
public final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String advice;

  public BadRecord(String cause, String advice) {
    super(cause, null, false, false);
    this.advice = advice;
  }

  public BadRecord(String cause) {
    this(cause, "Run mpi2prv again, or mend or remove that line.");
  }

  public PrvfuseException at(Path file, long line) {
    return new PrvfuseException(file, line, String.valueOf(getMessage()), advice);
  }
}
