package io.prvfuse.cli.internal.option;

import io.prvfuse.analysis.Phases;
import io.prvfuse.api.Run;
import io.prvfuse.cli.internal.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Option;

/** Whether an output shows the phases. */
public final class PhaseOption {
  @Option(
      names = "--phases",
      description = "Group the bursts by behaviour, and add each one's phase.")
  private boolean wanted;

  /** Learns the phases of some versions, and warns if there are none. */
  public static Phases learn(List<? extends Run> versions, Terminal terminal) {
    Phases phases = Phases.ofAll(versions);
    if (phases.list().isEmpty()) {
      terminal.warn(
          "there are no phases, because no burst of 1 us or more has counters"
              + (versions.size() > 1 ? " that all versions have." : "."));
    }
    return phases;
  }

  public boolean isWanted() {
    return wanted;
  }
}
