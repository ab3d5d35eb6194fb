package io.prvfuse.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One traced run of a program. It keeps its bursts packed, in memory or in a temporary file, and
 * may be used from several threads. Only prvfuse implements this interface, so it may gain methods.
 */
public interface Run extends AutoCloseable {
  /** The trace that was read. */
  Path path();

  /** A short name for messages and reports: as a rule, the name of the trace's file. */
  default String name() {
    return String.valueOf(path().getFileName());
  }

  /** The name of the format that was read, or empty. Runs of two formats cannot be merged. */
  default String format() {
    return "";
  }

  /** The number of tasks in all applications, except one that only samples uncore counters. */
  int ranks();

  /** The program's CPU threads that have records, in order. GPU streams are not among them. */
  List<ThreadId> threads();

  /** The name of a thread's node, or its number where the trace has no names. */
  String node(ThreadId thread);

  /** The length of the trace. */
  long durationNs();

  /** The trace's time 0 in nanoseconds since 1970, where the trace tells. */
  OptionalLong epochNs();

  /** The counters. Burst tables take an index into this list. */
  List<Counter> counters();

  /** The index of a counter, or -1 if the run lacks it. Burst tables refuse the -1. */
  default int counterIndex(String name) {
    return counters().stream().map(Counter::name).toList().indexOf(name);
  }

  /** Unpacks one thread's bursts, anew on each call. A thread with no records has none. */
  BurstTable bursts(ThreadId thread);

  /** Unpacks the samples of uncore counters, which belong to a node and not to a burst. */
  List<Series> samples();

  /** What went into this run, if it is a merge. */
  Optional<Provenance> provenance();

  /**
   * What was odd about the trace, in sentences for the user. An impossible count is found only when
   * its thread is unpacked, so ask again after the work is done.
   */
  List<String> warnings();

  /** The threads and temporary space for work on this run. */
  Workspace workspace();

  /** Frees the memory and the temporary file. */
  @Override
  void close();
}
