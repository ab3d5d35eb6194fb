package io.prvfuse.api;

/**
 * A span of a trace's time, which selects the bursts that begin in it. A merge has its base's time.
 *
 * @param fromNs the first nanosecond in the span
 * @param toNs the first nanosecond after it
 */
public record TimeWindow(long fromNs, long toNs) {
  /** The whole trace. */
  public static final TimeWindow ALL = new TimeWindow(0, Long.MAX_VALUE);

  /** Refuses an empty span. */
  public TimeWindow {
    if (fromNs < 0 || toNs <= fromNs) {
      throw new IllegalArgumentException("a window must begin at 0 or later, and before it ends");
    }
  }

  /** Whether the burst begins in the span. If so, its tail belongs to the span too. */
  public boolean contains(BurstTable bursts, int burst) {
    long beginNs = bursts.beginNs(burst);
    return beginNs >= fromNs && beginNs < toNs;
  }
}
