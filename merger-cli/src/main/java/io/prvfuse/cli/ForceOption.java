package io.prvfuse.cli;

import io.prvfuse.api.Outputs;
import io.prvfuse.paraver.Paraver;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** Whether outputs may replace files. They never replace a trace that is read. */
final class ForceOption {
  @Option(
      names = {"-f", "--force"},
      description = "Replace outputs that exist.")
  private boolean force;

  /** Outputs that spare these traces and their .pcf and .row files. */
  Outputs outputs(List<Path> traces) {
    Outputs outputs = force ? Outputs.replacingExisting() : Outputs.keepingExisting();
    traces.forEach(trace -> outputs.protect(Paraver.files(trace)));
    return outputs;
  }
}
