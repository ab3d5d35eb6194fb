package io.prvfuse.otf2;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import java.util.ArrayList;
import java.util.List;

/** A run's heads and tails as lines of text that a test can compare. */
final class Rows {
  private Rows() {}

  /** Lines such as {@code head 20-30 useful 10 counts 100 ?}, where ? is a missing count. */
  static List<String> of(Run run, int task, int thread) {
    return of(run, new ThreadId(1, task, thread), false);
  }

  /** The lines of all threads, with each value's origin and each run's status. */
  static List<String> withMarks(Run run) {
    return run.threads().stream().flatMap(thread -> of(run, thread, true).stream()).toList();
  }

  private static List<String> of(Run run, ThreadId thread, boolean withMarks) {
    BurstTable bursts = run.bursts(thread);
    List<String> rows = new ArrayList<>();
    for (int burst = 0; burst < bursts.size(); burst++) {
      rows.add(row(run, bursts, burst, Part.HEAD, withMarks));
      if (bursts.hasTail(burst)) {
        rows.add(row(run, bursts, burst, Part.TAIL, withMarks));
      }
    }
    return rows;
  }

  private static String row(Run run, BurstTable bursts, int burst, Part part, boolean withMarks) {
    StringBuilder row =
        new StringBuilder(
            part == Part.HEAD
                ? "head " + bursts.beginNs(burst) + "-" + bursts.headEndNs(burst)
                : "tail " + bursts.headEndNs(burst) + "-" + bursts.endNs(burst));
    row.append(" useful ").append(bursts.usefulNs(burst, part)).append(" counts");
    for (int counter = 0; counter < run.counters().size(); counter++) {
      long count = bursts.count(counter, burst, part);
      row.append(' ').append(count == BurstTable.MISSING ? "?" : count);
      if (withMarks && count != BurstTable.MISSING) {
        row.append(bursts.isEstimate(counter, burst, part) ? '~' : '@');
        row.append(bursts.origin(counter, burst, part));
      }
    }
    if (withMarks) {
      for (int number : run.provenance().map(Provenance::statusRuns).orElse(List.of())) {
        row.append(' ').append(bursts.status(number, burst, part).label());
      }
    }
    return row.toString();
  }
}
