package io.prvfuse.paraver.internal.format;

/** What a trace may hold. Each is far above real use, and bounds what a damaged file can claim. */
public final class Limits {
  public static final int LINE_BYTES = 16 << 20;
  static final int THREADS = 250_000;
  public static final int COUNTERS = 1_000;
  public static final int EVENTS_IN_A_RECORD = 10_000;
  public static final int RECORD_SHAPES = 200_000;

  public static final long TIME_NS = 4_000_000_000_000_000_000L;

  private Limits() {}
}
