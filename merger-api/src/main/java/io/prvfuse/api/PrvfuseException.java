package io.prvfuse.api;

import java.nio.file.Path;
import java.util.List;

/**
 * Bad input or failed I/O. The message gives the place, the cause and, on a new line, the way out.
 */
public class PrvfuseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Setting[] settings = {};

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

  /** Notes which of the caller's choices would mend the fault, and returns this exception. */
  public final PrvfuseException mendedBy(Setting... choices) {
    settings = choices.clone();
    return this;
  }

  /** The choices that the message's advice is about; often none. */
  public final List<Setting> settings() {
    return List.of(settings);
  }
}
