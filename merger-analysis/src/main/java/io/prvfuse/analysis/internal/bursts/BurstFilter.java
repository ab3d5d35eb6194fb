package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.TimeWindow;

/** The bursts that a statistic takes: those that begin in a window, with a head of some length. */
public record BurstFilter(long minDurationNs, TimeWindow window) {
  public static final BurstFilter ALL = new BurstFilter(0, TimeWindow.ALL);

  public boolean keeps(BurstTable bursts, int burst) {
    return bursts.headEndNs(burst) - bursts.beginNs(burst) >= minDurationNs
        && window.contains(bursts, burst);
  }
}
