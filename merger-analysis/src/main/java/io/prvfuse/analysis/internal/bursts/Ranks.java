package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import java.util.List;
import java.util.stream.IntStream;

/** Tells which threads belong to one rank. */
public final class Ranks {
  private Ranks() {}

  public static boolean isShared(ThreadId one, ThreadId other) {
    return one.application() == other.application() && one.task() == other.task();
  }

  /** Each rank's first thread that has records. */
  public static List<ThreadId> firstThreads(Run run) {
    List<ThreadId> threads = run.threads();
    return IntStream.range(0, threads.size())
        .filter(index -> index == 0 || !isShared(threads.get(index - 1), threads.get(index)))
        .mapToObj(threads::get)
        .toList();
  }
}
