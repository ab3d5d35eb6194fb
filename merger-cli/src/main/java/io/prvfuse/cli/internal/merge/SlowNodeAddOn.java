package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.Outliers;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.terminal.Terminal;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells whoever merges that the times of the result come from a run with a slow or fast node. */
public final class SlowNodeAddOn implements MergeAddOn {
  private Supplier<Optional<String>> quickWarning = Optional::empty;

  @Override
  public void join(Visit visit, Outputs outputs) {
    quickWarning = Outliers.quickWarning(visit);
  }

  @Override
  public void warn(FusedTable fused, Terminal terminal) {
    quickWarning
        .get()
        .ifPresent(
            finding ->
                terminal.warn(
                    "in the base run, "
                        + finding
                        + "\nAll times come from that run. Check it with 'prvfuse outliers' on all runs, or"
                        + " choose another --base."));
  }
}
