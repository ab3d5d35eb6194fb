package io.prvfuse.analysis;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small runs whose every burst ends in a barrier. */
final class SyntheticRuns {
  static final String INS = "PAPI_TOT_INS";
  static final String LOADS = "PAPI_LD_INS";
  static final String MISSES = "PAPI_L1_DCM";

  private SyntheticRuns() {}

  /** One rank. A row is a burst's duration and then its counts. */
  static TraceBuilder oneRank(List<String> counters, long[]... bursts) {
    TraceBuilder trace = new TraceBuilder(counters.toArray(String[]::new));
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (long[] burst : bursts) {
      rank.compute(burst[0], Arrays.copyOfRange(burst, 1, burst.length)).call("MPI_Barrier");
    }
    return trace;
  }

  static long[] burst(long... durationAndCounts) {
    return durationAndCounts;
  }

  static Runs read(Path folder, TraceBuilder... traces) {
    return Paraver.readAll(
        IntStream.range(0, traces.length)
            .mapToObj(i -> traces[i].write(folder.resolve("run" + (i + 1) + ".prv")))
            .toList());
  }

  static Runs lulesh(int threads) {
    return Paraver.reader()
        .workspace(Workspace.defaults().withThreads(threads))
        .readAll(
            Stream.of("ins_mix", "ops_set", "ops_cyc")
                .map(set -> ProjectFiles.testdata("lulesh/" + set + ".prv.gz"))
                .toList());
  }

  static FusedTable byPosition(Runs runs) {
    return Fusion.builder().strategy(Strategy.DIRECT).build().fuse(runs);
  }

  /** A table's rows, with the cells joined by bars and nothing for a missing one. */
  static List<String> rows(Table table) {
    List<String> rows = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    table.writeBlock(
        0,
        new RowSink() {
          @Override
          public void text(String value) {
            cells.add(value);
          }

          @Override
          public void integer(long value) {
            cells.add(Long.toString(value));
          }

          @Override
          public void decimal(double value) {
            cells.add(Double.isFinite(value) ? String.format(Locale.ROOT, "%.2f", value) : "");
          }

          @Override
          public void missing() {
            cells.add("");
          }

          @Override
          public void endRow() {
            rows.add(String.join("|", cells));
            cells.clear();
          }
        });
    return rows;
  }
}
