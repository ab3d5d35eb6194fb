package io.prvfuse.api;

/**
 * One uncore counter as one thread sampled it. A value counts the events since the sample before.
 */
public interface Series {
  /** The counter's name. */
  String name();

  /** The thread that took the samples. */
  ThreadId thread();

  /** The number of samples. */
  int size();

  /** When a sample was taken. */
  long timeNs(int sample);

  /** The sample's value, or {@link BurstTable#MISSING}. */
  long value(int sample);
}
