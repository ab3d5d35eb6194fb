package io.prvfuse.api;

import java.util.List;

/**
 * How much of a merge was matched.
 *
 * @param baseRun the base's number
 * @param total all the base's bursts
 * @param runs one entry for each other run
 * @param unfusedCounters counters of other runs that reached no burst
 * @param warnings what the user must know before trusting the merge, in sentences
 */
public record MergeSummary(
    int baseRun,
    Amount total,
    List<RunSummary> runs,
    List<String> unfusedCounters,
    List<String> warnings) {
  /** Copies the lists. */
  public MergeSummary {
    runs = List.copyOf(runs);
    unfusedCounters = List.copyOf(unfusedCounters);
    warnings = List.copyOf(warnings);
  }
}
