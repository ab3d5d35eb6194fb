package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.Outliers;
import io.prvfuse.api.FusedTable;
import io.prvfuse.cli.internal.terminal.Terminal;

/** Tells whoever merges that the times of the result come from a run with a slow or fast node. */
public final class SlowNodeAddOn implements MergeAddOn {
  @Override
  public void warn(FusedTable fused, Terminal terminal) {
    Outliers.quickWarning(fused.base())
        .ifPresent(
            finding ->
                terminal.warn(
                    "in the base run, "
                        + finding
                        + "\nAll times come from that run. Check it with 'prvfuse outliers' on all runs, or"
                        + " choose another --base."));
  }
}
