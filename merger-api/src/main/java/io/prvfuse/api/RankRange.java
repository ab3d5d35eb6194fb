package io.prvfuse.api;

/** The tasks from {@code first} to {@code last}, both included and counted from 1. */
public record RankRange(int first, int last) {
  /** Every task. */
  public static final RankRange ALL = new RankRange(1, Integer.MAX_VALUE);

  /** Refuses an empty range. */
  public RankRange {
    if (first < 1 || last < first) {
      throw new IllegalArgumentException(
          "ranks count from 1, and the first may not be above the last");
    }
  }

  /** Whether the thread's task is in the range. */
  public boolean contains(ThreadId thread) {
    return thread.task() >= first && thread.task() <= last;
  }
}
