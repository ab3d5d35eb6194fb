package io.prvfuse.heuristics.internal.pairs;

import io.prvfuse.api.internal.columns.BurstColumns;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Finds the base's bursts in one other run. */
public interface ThreadMatcher {
  /** Pairs one thread. Called in parallel for each selected thread; the other may be empty. */
  ThreadPairs match(BurstColumns base, BurstColumns other);

  /** Changes pairs once all threads have theirs, for work that moved between threads. */
  default void resolveAcrossThreads(PairStore matching) {}

  /** Stores what it has noted for {@link #resolveAcrossThreads}, which another process will do. */
  default void writeNotes(DataOutput out) throws IOException {}

  /** Adds the notes that another process took on other threads. */
  default void readNotes(DataInput in) throws IOException {}
}
