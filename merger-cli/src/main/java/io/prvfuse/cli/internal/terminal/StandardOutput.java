package io.prvfuse.cli.internal.terminal;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Standard output whose faults are never swallowed, as {@code System.out} swallows them. */
public final class StandardOutput extends OutputStream {
  private static final int FILE_TYPE_BITS = 0xf000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xc000;

  private final OutputStream sink;

  /** The reader has gone, as {@code head} does when it has enough. */
  public static final class ClosedPipe extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public StandardOutput(OutputStream sink) {
    this.sink = sink;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    try {
      sink.write(bytes, from, length);
    } catch (IOException fault) {
      if (isPipe(fault)) {
        throw new ClosedPipe();
      }
      throw new PrvfuseException(
          "standard output cannot be written: " + IoFaults.reason(fault) + ".",
          "Send it to a place that has room.");
    }
  }

  /** Prints a text as it is, in UTF-8. */
  public void print(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    write(bytes, 0, bytes.length);
  }

  // Java reports a closed pipe only by the system's message, which may be in any language, so this
  // looks at the file's type.
  private static boolean isPipe(IOException fault) {
    try {
      int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_BITS;
      return type == PIPE || type == SOCKET;
    } catch (IOException | UnsupportedOperationException unknown) {
      return "Broken pipe".equals(fault.getMessage());
    }
  }
}
