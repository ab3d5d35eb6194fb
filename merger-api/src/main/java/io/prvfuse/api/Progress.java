package io.prvfuse.api;

/** Hears how far long work has come. Calls come from any thread. */
public interface Progress {
  /** Tells nobody. */
  Progress NONE = new Progress() {};

  /** What a step counts. */
  enum Unit {
    /** Bytes of files. */
    BYTES,
    /** Threads of a trace. */
    THREADS
  }

  /** A step begins, such as "reading", and the one before it is over. */
  default void begin(String step, long total, Unit unit) {}

  /** The current step has done this much more. */
  default void advance(long amount) {}
}
