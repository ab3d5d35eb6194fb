package io.prvfuse.api.internal.columns;

import io.prvfuse.api.ThreadId;

/** Packs a thread's three numbers into a long that sorts as {@link ThreadId} does. */
public final class ThreadKeys {
  /** The highest application, task or thread number that a key holds. */
  public static final int HIGHEST_NUMBER = (1 << 21) - 1;

  private ThreadKeys() {}

  /** The key of three numbers. */
  public static long of(long application, long task, long thread) {
    return application << 42 | task << 21 | thread;
  }

  /** The key of a thread. */
  public static long of(ThreadId id) {
    return of(id.application(), id.task(), id.thread());
  }

  /** The task in a key. */
  public static int task(long key) {
    return (int) (key >>> 21) & HIGHEST_NUMBER;
  }

  /** The thread of a key. */
  public static ThreadId thread(long key) {
    return new ThreadId((int) (key >>> 42), task(key), (int) key & HIGHEST_NUMBER);
  }
}
