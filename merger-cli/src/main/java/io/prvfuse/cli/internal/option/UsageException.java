package io.prvfuse.cli.internal.option;

/** Options that make no sense, alone or together. The exit code is 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes the cause as a sentence; a pointer to the help is added. */
  public UsageException(String cause) {
    super(cause);
  }
}
