package io.prvfuse.otf2.internal.definitions;

/**
 * Turns the ticks of one location into nanoseconds since the trace's start. The location's offset
 * from the global clock was measured a few times, and is taken to change evenly in between.
 */
public final class Clock {
  /** Three years. Later times come only from damage, and must not overflow a sum. */
  private static final long LATEST_NS = 100_000_000_000_000_000L;

  private static final long NS_PER_SECOND = 1_000_000_000;

  private final long ticksPerSecond;
  private final long firstTick;
  private final long[] measuredAt;
  private final long[] offsets;
  private int stretch;
  private double drift;
  private long latestNs;

  Clock(Definitions definitions, long[] measuredAt, long[] offsets) {
    ticksPerSecond = definitions.ticksPerSecond;
    firstTick = definitions.firstTick;
    this.measuredAt = measuredAt;
    this.offsets = offsets;
    drift = measuredAt.length > 1 ? drift() : 0;
  }

  /** The time of the next event. It is never before that of the last. */
  public long advance(long ticks) {
    while (stretch + 2 < measuredAt.length && ticks > measuredAt[stretch + 1]) {
      stretch++;
      drift = drift();
    }
    latestNs = peek(ticks);
    return latestNs;
  }

  /** A time soon after the last event's, which later events need not follow. */
  public long peek(long ticks) {
    // OTF2's own reader ignores an offset that was measured only once.
    long offset =
        measuredAt.length > 1
            ? offsets[stretch] + (long) Math.rint(drift * (ticks - measuredAt[stretch]))
            : 0;
    return Math.max(latestNs, toNs(ticks + offset - firstTick, ticksPerSecond));
  }

  static long toNs(long ticks, long ticksPerSecond) {
    long ns =
        ticksPerSecond == NS_PER_SECOND
            ? ticks
            : (long) Math.rint(ticks * ((double) NS_PER_SECOND / ticksPerSecond));
    return Math.max(0, Math.min(ns, LATEST_NS));
  }

  private double drift() {
    return (double) (offsets[stretch + 1] - offsets[stretch])
        / (measuredAt[stretch + 1] - measuredAt[stretch]);
  }
}
