package io.prvfuse.api.internal.merged;

import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;

/**
 * The origin that a value of a merged trace has unless an event says otherwise. Format 1 has no
 * such events, so this rule reads both formats.
 */
public final class ImpliedOrigin {
  private ImpliedOrigin() {}

  /**
   * The value is from the first run that recorded the counter and gave this part anything. It is an
   * estimate if that run's status is {@code estimated}.
   *
   * @return a mark of {@link Origins}
   */
  public static int of(BurstColumns bursts, int counter, int burst, Part part) {
    int[] providers = bursts.origins.providers(counter);
    for (int run : providers) {
      Status status = bursts.statusIfAny(run, burst, part);
      if (status != Status.UNMATCHED || run == bursts.baseOfMerge) {
        return status == Status.ESTIMATED ? run + Origins.ESTIMATE : run;
      }
    }
    return providers[0];
  }
}
