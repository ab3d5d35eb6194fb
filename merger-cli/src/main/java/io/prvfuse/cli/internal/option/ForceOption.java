package io.prvfuse.cli.internal.option;

import io.prvfuse.api.Outputs;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** Whether outputs may replace files. They never replace a trace that is read. */
public final class ForceOption {
  @Option(
      names = {"-f", "--force"},
      description = "Replace outputs that exist.")
  private boolean force;

  /** Outputs that never replace these traces, nor their .pcf and .row files. */
  public Outputs outputs(List<Path> traces) {
    Outputs outputs = force ? Outputs.replacingExisting() : Outputs.keepingExisting();
    traces.forEach(trace -> outputs.protect(TraceFormat.files(trace)));
    return outputs;
  }
}
