package io.prvfuse.report;

import io.prvfuse.analysis.Efficiency;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.ListTable;
import io.prvfuse.api.internal.visit.Merge;
import io.prvfuse.heuristics.CallSimilarity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** What traces hold, beyond what a {@link Run} tells at once. */
public final class TraceInfo {
  private TraceInfo() {}

  /** The bursts of a merge where a hole in the base's own counters was filled with an estimate. */
  public static Amount estimatedInBase(FusedTable fused) {
    List<Amount> statuses = Merge.of(fused).byStatus(fused.summary().baseRun());
    return statuses.isEmpty() ? Amount.ZERO : statuses.get(Status.ESTIMATED.code() - 1);
  }

  /** The number of nodes that a run used. */
  public static long nodes(Run run) {
    return run.threads().stream().map(run::node).distinct().count();
  }

  /** How alike the runs' calls are. It is empty for one run, or if the numbers of ranks differ. */
  public static Optional<CallSimilarity> calls(Runs runs) {
    boolean sameRanks = runs.list().stream().mapToInt(Run::ranks).distinct().count() == 1;
    return runs.list().size() > 1 && sameRanks
        ? Optional.of(CallSimilarity.of(runs))
        : Optional.empty();
  }

  /** A row for each run, with its size, its counters and its {@link Efficiency}. */
  public static Table table(Runs runs) {
    return table(runs, TimeWindow.ALL);
  }

  /** The same, for the bursts that begin in a span of each run. */
  public static Table table(Runs runs, TimeWindow window) {
    Optional<CallSimilarity> calls = calls(runs);
    ListTable table =
        ListTable.of(
            Column.text("trace"),
            Column.integer("ranks"),
            Column.integer("threads"),
            Column.integer("nodes"),
            Column.integer("duration_ns"),
            Column.integer("bursts"),
            Column.integer("compute_ns"),
            Column.text("counters"),
            Column.text("call_sequences"),
            Column.decimal("load_balance"),
            Column.decimal("communication_efficiency"),
            Column.decimal("parallel_efficiency"),
            Column.integer("elapsed_ns"),
            Column.decimal("mpi_parallel_efficiency"),
            Column.decimal("openmp_parallel_efficiency"),
            Column.text("lost_ns"));
    for (Run run : runs.list()) {
      Efficiency efficiency = Efficiency.of(run, window);
      Amount bursts = efficiency.total();
      String lost =
          efficiency.lostNs().entrySet().stream()
              .map(cause -> cause.getKey() + "=" + cause.getValue())
              .collect(Collectors.joining(";"));
      table.add(
          run.path(),
          run.ranks(),
          run.threads().size(),
          nodes(run),
          run.durationNs(),
          bursts.bursts(),
          bursts.computeNs(),
          String.join(" ", run.counters().stream().map(Counter::name).toList()),
          calls.map(alike -> alike.name().toLowerCase(Locale.ROOT)).orElse(null),
          efficiency.loadBalance(),
          efficiency.communication(),
          efficiency.parallel(),
          efficiency.elapsedNs(),
          efficiency.mpiParallel(),
          efficiency.openMpParallel(),
          lost.isEmpty() ? null : lost);
    }
    return table;
  }
}
