package io.prvfuse.api;

import java.util.ArrayList;
import java.util.List;

/**
 * What went into a merged trace.
 *
 * @param baseRun the number of the run that gave the timeline
 * @param inputs every run, the base included, in order of number
 * @param statusRuns the runs that have a status for each burst: all but the base, and the base too
 *     where its own holes were filled with estimates
 * @param options the options of the merge, as on the command line
 */
public record Provenance(
    int baseRun, List<Input> inputs, List<Integer> statusRuns, String options) {
  /** Copies the lists. */
  public Provenance {
    inputs = List.copyOf(inputs);
    statusRuns = List.copyOf(statusRuns);
  }

  /**
   * One run of a merge.
   *
   * @param run its number, from 1
   * @param name its file's name
   * @param counters the names of the counters that it recorded
   */
  public record Input(int run, String name, List<String> counters) {
    /** Copies the list. */
    public Input {
      counters = List.copyOf(counters);
    }
  }

  /** The runs that recorded a counter, the base first. */
  public List<Integer> runsWith(String counter) {
    List<Integer> runs = new ArrayList<>();
    for (Input input : inputs) {
      if (input.counters().contains(counter)) {
        runs.add(input.run() == baseRun ? 0 : runs.size(), input.run());
      }
    }
    return List.copyOf(runs);
  }
}
