package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.List;

/** Runs of two ranks, each with four bursts of 1, 2, 3 and 4 us between five calls. */
final class SmallRuns {
  private SmallRuns() {}

  /** Burst N has N million instructions, and N times {@code step} of the other counter. */
  static Path write(Path prv, String counter, long step) {
    return write(prv, counter, step, 2, "MPI_Barrier");
  }

  static Path write(Path prv, String counter, long step, int ranks, String call) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
    for (int task = 1; task <= ranks; task++) {
      RankBuilder rank = trace.rank(task).call("MPI_Init");
      for (int burst = 1; burst <= 4; burst++) {
        rank.compute(burst * 1000L, burst * 1_000_000L, burst * step)
            .call(burst == 4 ? "MPI_Finalize" : call, call + " site " + burst);
      }
    }
    return trace.write(prv);
  }

  /** One column of a CSV text that has no quoted commas. */
  static List<String> column(String csv, String name) {
    List<String[]> rows = csv.lines().map(line -> line.split(",", -1)).toList();
    assertThat(rows.get(0)).contains(name);
    int index = List.of(rows.get(0)).indexOf(name);
    return rows.stream().skip(1).map(row -> row[index]).toList();
  }
}
