package io.prvfuse.report.internal.page;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Provenance;
import java.util.List;
import java.util.stream.Stream;

/**
 * The runs whose statuses the page shows.
 *
 * @param statusRuns all that have a status, or the base if it is a single run that was only
 *     measured
 * @param drawn those of them that get a timeline of their own
 */
record ShownRuns(List<Integer> statusRuns, List<Integer> drawn) {
  /** Stands for the worst status of all runs. */
  static final int WORST = 0;

  private static final int MOST_DRAWN = 8;

  static ShownRuns of(FusedTable fused) {
    Provenance merge = fused.provenance().orElseThrow();
    List<Integer> judged = merge.statusRuns();
    List<Integer> runs = judged.isEmpty() ? List.of(merge.baseRun()) : judged;
    return new ShownRuns(runs, runs.stream().limit(MOST_DRAWN).toList());
  }

  /** The timelines; the first is {@link #WORST} if there are several runs. */
  List<Integer> timelines() {
    return statusRuns.size() == 1
        ? drawn
        : Stream.concat(Stream.of(WORST), drawn.stream()).toList();
  }
}
