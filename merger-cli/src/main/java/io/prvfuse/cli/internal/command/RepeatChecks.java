package io.prvfuse.cli.internal.command;

import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;

/** Checks the traces of the commands that compare runs with each other. */
final class RepeatChecks {
  private RepeatChecks() {}

  static void requireTwo(List<Path> traces) {
    if (traces.size() < 2) {
      throw new UsageException(
          "it takes two runs or more to compare. Give the recorded traces, not their merge.");
    }
  }

  static void warnOfMerges(Runs runs, Terminal terminal) {
    for (Run run : runs.list()) {
      if (run.provenance().isPresent()) {
        terminal.warn(
            run.path()
                + " is a merge, so some of its counters come from other runs or are estimates."
                + "\nThey are compared as if it had measured them; prefer the recorded traces.");
      }
    }
  }
}
