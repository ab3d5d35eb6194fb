package io.prvfuse.cli.internal.option;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.cli.internal.terminal.Wording;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The span of time whose bursts a table or a figure takes. */
public final class WindowOptions {
  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = SelectionOptions.Nanoseconds.class,
      description = "Take only bursts that begin at this time or later, such as 2s.")
  private long fromNs = TimeWindow.ALL.fromNs();

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = SelectionOptions.Nanoseconds.class,
      description = "Take only bursts that begin before this time.")
  private long toNs = TimeWindow.ALL.toNs();

  /** The window. Ask before reading, so that a mistake costs no time. */
  public TimeWindow get() {
    if (toNs <= fromNs) {
      throw new UsageException("--to must be later than --from, which is 0 unless it is given.");
    }
    return new TimeWindow(fromNs, toNs);
  }

  public boolean isGiven() {
    return !get().equals(TimeWindow.ALL);
  }

  /** The options that were given, as on a command line. */
  public List<String> typed() {
    return Stream.of(
            fromNs > 0 ? "--from " + fromNs + "ns" : "",
            toNs < TimeWindow.ALL.toNs() ? "--to " + toNs + "ns" : "")
        .filter(option -> !option.isEmpty())
        .toList();
  }

  /** Refuses a window that lies wholly beyond the run, since its result would be empty. */
  public void check(Run run) {
    if (fromNs > run.durationNs()) {
      throw new PrvfuseException(
          run.path(),
          "the trace ends at "
              + Wording.duration(run.durationNs())
              + ", and --from is "
              + Wording.duration(fromNs)
              + ".",
          "Give an earlier time. Times count from the start of the trace, as in Paraver.");
    }
  }
}
