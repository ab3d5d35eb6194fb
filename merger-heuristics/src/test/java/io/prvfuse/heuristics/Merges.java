package io.prvfuse.heuristics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Writes, reads and merges small traces for the tests of fusion. */
abstract class Merges {
  static final String INS = "PAPI_TOT_INS";
  static final String LOADS = "PAPI_LD_INS";
  static final String STORES = "PAPI_SR_INS";
  static final String FLOPS = "PAPI_DP_OPS";
  static final long MISSING = BurstTable.MISSING;
  static final ThreadId FIRST = new ThreadId(1, 1, 1);

  @TempDir Path folder;
  private final List<Run> open = new ArrayList<>();

  @AfterEach
  void closeRuns() {
    open.forEach(Run::close);
  }

  /** The published method, whose pairs are plain to see, with no least match. */
  static Fusion.Builder paper() {
    return Fusion.builder().strategy(Strategy.PAPER).minMatchPercent(0);
  }

  /** One rank with a burst before each barrier. A burst is its values, and takes 1000 ns. */
  static TraceBuilder barriers(List<String> counters, long[]... bursts) {
    TraceBuilder trace = new TraceBuilder(counters.toArray(String[]::new));
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (long[] values : bursts) {
      rank.compute(1000, values).call("MPI_Barrier", "step");
    }
    return trace;
  }

  static long[] burst(long... values) {
    return values;
  }

  Run read(TraceBuilder trace) {
    return read(trace.write(folder.resolve("run" + (open.size() + 1) + ".prv")));
  }

  Run read(Path trace) {
    Run run = Paraver.read(trace);
    open.add(run);
    return run;
  }

  FusedTable fuse(Fusion.Builder options, TraceBuilder... traces) {
    return fuse(options, Arrays.stream(traces).map(this::read).toArray(Run[]::new));
  }

  static FusedTable fuse(Fusion.Builder options, Run... runs) {
    return options.build().fuse(Runs.of(List.of(runs)));
  }

  static long[] values(Run run, String counter, Part part) {
    BurstTable bursts = run.bursts(FIRST);
    return IntStream.range(0, bursts.size())
        .mapToLong(burst -> bursts.count(run.counterIndex(counter), burst, part))
        .toArray();
  }

  static long[] heads(Run run, String counter) {
    return values(run, counter, Part.HEAD);
  }

  static List<Status> statuses(Run merge, int run) {
    BurstTable bursts = merge.bursts(FIRST);
    return IntStream.range(0, bursts.size()).mapToObj(burst -> bursts.status(run, burst)).toList();
  }

  /** The merge, written as a trace and read again. */
  Run stored(FusedTable fused) {
    Path trace = folder.resolve("merged" + open.size() + ".prv");
    Paraver.write(fused, trace);
    return read(trace);
  }

  /** For each burst, the run that gave a counter, followed by "estimate" if it is one. */
  static List<String> origins(Run merge, String name, Part part) {
    BurstTable bursts = merge.bursts(FIRST);
    int counter = merge.counterIndex(name);
    return IntStream.range(0, bursts.size())
        .mapToObj(
            burst ->
                bursts.origin(counter, burst, part)
                    + (bursts.isEstimate(counter, burst, part) ? " estimate" : ""))
        .toList();
  }

  static List<String> names(Run run) {
    return run.counters().stream().map(Counter::name).toList();
  }
}
