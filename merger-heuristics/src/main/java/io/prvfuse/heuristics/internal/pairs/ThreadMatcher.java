package io.prvfuse.heuristics.internal.pairs;

import io.prvfuse.api.internal.BurstColumns;

/** Finds the base's bursts in one other run. */
public interface ThreadMatcher {
  /** Pairs one thread. Called in parallel for each selected thread; the other may be empty. */
  ThreadPairs match(BurstColumns base, BurstColumns other);

  /** Changes pairs once all threads have theirs, for work that moved between threads. */
  default void resolveAcrossThreads(PairStore matching) {}
}
