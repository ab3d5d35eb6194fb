package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Checks on the traces that a user has named, whatever their format. */
public final class InputFiles {
  private InputFiles() {}

  /** Refuses a trace that is named twice, under any path. */
  public static void refuseRepeats(List<Path> traces) {
    for (int later = 1; later < traces.size(); later++) {
      for (Path earlier : traces.subList(0, later)) {
        refuseSame(earlier, traces.get(later));
      }
    }
  }

  private static void refuseSame(Path earlier, Path trace) {
    try {
      if (Files.exists(earlier) && Files.exists(trace) && Files.isSameFile(earlier, trace)) {
        throw new PrvfuseException(
            trace,
            "the same trace is named twice"
                + (earlier.equals(trace) ? "." : ", also as " + earlier + "."),
            "Name each run once.");
      }
    } catch (IOException e) {
      throw IoFaults.reading(trace, e);
    }
  }
}
