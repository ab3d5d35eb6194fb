package io.prvfuse.heuristics.internal.match;

/** A pair that crosses threads or leaves the order, with the anchor's values of its two bursts. */
record Move(int burst, int sourceThread, int sourceBurst, long baseWork, long otherWork) {
  /** A key of the source that is unique in its run. */
  long source() {
    return source(sourceThread, sourceBurst);
  }

  static long source(int thread, int burst) {
    return (long) thread << 32 | burst;
  }
}
