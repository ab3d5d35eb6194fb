package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.evidence.SharedCounters;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import java.util.Collections;

/** The base and one other run, with the counters that they share. */
final class RunPair {
  final Run base;
  final Run other;

  private final SharedCounters shared;

  RunPair(Run base, Run other, AnchorChoice choice) {
    this.base = base;
    this.other = other;
    shared = new SharedCounters(base, other, choice);
  }

  /** Prepares one thread of both runs for matching. */
  ThreadSites sites(BurstColumns ours, BurstColumns theirs) {
    return new ThreadSites(
        shared.read(ours, theirs),
        Collections.binarySearch(base.threads(), ours.thread()),
        Collections.binarySearch(other.threads(), ours.thread()));
  }
}
