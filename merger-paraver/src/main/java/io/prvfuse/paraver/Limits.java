package io.prvfuse.paraver;

/** What a trace may hold. Each is far above real use, and bounds what a damaged file can claim. */
final class Limits {
  static final int LINE_BYTES = 16 << 20;
  static final int THREADS = 250_000;
  static final int COUNTERS = 1_000;
  static final int EVENTS_IN_A_RECORD = 10_000;
  static final int RECORD_SHAPES = 200_000;
  static final int LABEL_FILE_BYTES = 32 << 20;
  static final long TIME_NS = 4_000_000_000_000_000_000L;

  /** More than a month of cycles between two reads: such a value is a fault of the recording. */
  static final long COUNT = 10_000_000_000_000_000L;

  private Limits() {}
}
