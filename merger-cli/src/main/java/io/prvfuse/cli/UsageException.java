package io.prvfuse.cli;

/** Options that make no sense, alone or together. The exit code is 2. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes the cause as a sentence; a pointer to the help is added. */
  UsageException(String cause) {
    super(cause);
  }
}
