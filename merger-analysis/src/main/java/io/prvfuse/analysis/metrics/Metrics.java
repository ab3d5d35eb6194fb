package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.internal.bursts.BurstFilter;
import io.prvfuse.analysis.internal.metrics.CodeGrouping;
import io.prvfuse.analysis.internal.metrics.GroupTally;
import io.prvfuse.analysis.internal.metrics.Grouping;
import io.prvfuse.analysis.internal.metrics.MetricCalculator;
import io.prvfuse.analysis.internal.metrics.MetricColumns;
import io.prvfuse.analysis.internal.metrics.PhaseGrouping;
import io.prvfuse.analysis.internal.metrics.RankGrouping;
import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Metric;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The derived metrics of a trace, a merged trace or a {@link FusedTable}. A group's operands are
 * summed over the heads that have them all, and then divided. Operands from several runs are marked
 * as cross-run, and are used only where those runs did the same work. A merge and its merged trace
 * give the same values.
 *
 * <pre>{@code
 * MetricReport<CodeRegion> report = Metrics.of(fused).byRegion().top(10);
 * }</pre>
 */
public final class Metrics {

  private final Run run;
  private final MetricDefinitions definitions;
  private final BurstFilter filter;
  private final RankRange ranks;
  private final MetricCalculator calculator;

  private Metrics(Run run, MetricDefinitions definitions, BurstFilter filter, RankRange ranks) {
    this.run = run;
    this.definitions = definitions;
    this.filter = filter;
    this.ranks = ranks;
    calculator = new MetricCalculator(definitions.computable(this::hasCounter));
  }

  /** The built-in metrics of a run. */
  public static Metrics of(Run run) {
    return of(run, MetricDefinitions.builtIn());
  }

  /** The given metrics of a run. It may read a few threads, to check what the counters mean. */
  public static Metrics of(Run run, MetricDefinitions definitions) {
    return new Metrics(run, definitions.checkedAgainst(run), BurstFilter.ALL, RankRange.ALL);
  }

  /** A copy whose groups leave out the bursts with a shorter head. */
  public Metrics minDurationNs(long shortest) {
    return new Metrics(run, definitions, new BurstFilter(shortest, filter.window()), ranks);
  }

  /** A copy whose groups hold only the bursts that begin in a span. */
  public Metrics window(TimeWindow span) {
    return new Metrics(run, definitions, new BurstFilter(filter.minDurationNs(), span), ranks);
  }

  /** A copy whose groups hold these ranks alone. */
  public Metrics ranks(RankRange range) {
    return new Metrics(run, definitions, filter, range);
  }

  /** The same metrics and choices for another run with the same counters. */
  public Metrics forRun(Run other) {
    if (!other.counters().equals(run.counters())) {
      throw new IllegalArgumentException("the other run has other counters");
    }
    return new Metrics(other, definitions, filter, ranks);
  }

  /** The metrics that the run's counters allow. */
  public List<Metric> computable() {
    return calculator.metrics();
  }

  /** The other metrics, with the counters that they lack. */
  public List<MissingMetric> missing() {
    return definitions.missing(this::hasCounter);
  }

  /** What the metrics assume and what the missing ones lack, in sentences for the user. */
  public List<String> notes() {
    return definitions.notes(this::hasCounter);
  }

  /** The same as {@link #notes()} in a few lines, without saying which metrics each is about. */
  public List<String> briefNotes() {
    List<String> notes = new ArrayList<>(definitions.withheldNotes(this::hasCounter));
    List<String> assumptions =
        computable().stream().flatMap(metric -> metric.assumptions().stream()).distinct().toList();
    if (!assumptions.isEmpty()) {
      notes.add("Assuming " + String.join("; ", assumptions) + ".");
    }
    int missing = missing().size();
    if (missing > 0) {
      notes.add(
          missing
              + (missing == 1 ? " metric is" : " metrics are")
              + " left out for lack of counters.");
    }
    return notes;
  }

  /**
   * The machine's limits that the definitions give, for one thread: {@code peak_flops}, and {@code
   * l1_bandwidth}, {@code l2_bandwidth}, {@code l3_bandwidth} and {@code memory_bandwidth} in
   * bytes. All are per second.
   */
  public Map<String, Double> roofs() {
    return definitions.constants(
        List.of("peak_flops", "l1_bandwidth", "l2_bandwidth", "l3_bandwidth", "memory_bandwidth"));
  }

  /** Computes the metrics of each code region, over all ranks. */
  public MetricReport<CodeRegion> byRegion() {
    return byRegion(1);
  }

  /**
   * The same, with each call named by a caller further out.
   *
   * @param callerLevel 1 for the innermost caller, 2 for its caller, and so on
   */
  public MetricReport<CodeRegion> byRegion(int callerLevel) {
    return byRegion(Visit.of(run), callerLevel).get();
  }

  /** The same, as an output of a visit. It makes a pass of its own if that is to another run. */
  public Supplier<MetricReport<CodeRegion>> byRegion(Visit visit, int callerLevel) {
    return report(visit, new CodeGrouping(false, checked(callerLevel)));
  }

  /**
   * Computes the metrics by the functions that made the calls, without their lines. What ran in an
   * outlined or user function goes to that function.
   *
   * @param callerLevel as for {@link #byRegion(int)}
   */
  public MetricReport<CodeRegion> byFunction(int callerLevel) {
    return byFunction(Visit.of(run), callerLevel).get();
  }

  /** The same, as an output of a visit. */
  public Supplier<MetricReport<CodeRegion>> byFunction(Visit visit, int callerLevel) {
    return report(visit, new CodeGrouping(true, checked(callerLevel)));
  }

  /** Computes the metrics of each phase. */
  public MetricReport<Phase> byPhase(Phases phases) {
    return byPhase(Visit.of(run), phases).get();
  }

  /** The same, as an output of a visit to this run. */
  public Supplier<MetricReport<Phase>> byPhase(Visit visit, Phases phases) {
    return report(visit, new PhaseGrouping(phases.list(), phases.in(run)));
  }

  private static int checked(int callerLevel) {
    if (callerLevel < 1) {
      throw new IllegalArgumentException("caller levels count from 1");
    }
    return callerLevel;
  }

  /** Computes the metrics of each rank, over all its threads. */
  public MetricReport<Rank> byRank() {
    return report(Visit.of(run), new RankGrouping()).get();
  }

  /**
   * The metrics of each burst, for this run's burst table: a column for each, then {@code
   * cross_run_metrics} and {@code estimated_metrics}, which list the metrics of that kind in the
   * row.
   */
  public BurstExtras byBurst() {
    return new MetricColumns(calculator, run);
  }

  private boolean hasCounter(String name) {
    return run.counterIndex(name) >= 0;
  }

  private <K> Supplier<MetricReport<K>> report(Visit visit, Grouping<K> grouping) {
    if (!visit.run().equals(run)) {
      return report(Visit.of(run), grouping);
    }
    GroupTally<K> tally = new GroupTally<>(calculator, grouping);
    return visit.join(
        new Visit.Sink<GroupTally<K>, MetricReport<K>>() {
          @Override
          public boolean wants(ThreadId thread) {
            return ranks.contains(thread);
          }

          @Override
          public GroupTally<K> take(BurstTable bursts) {
            return tally.ofThread(run, (BurstColumns) bursts, filter);
          }

          @Override
          public long heldBytes(GroupTally<K> part) {
            return part.bytes();
          }

          @Override
          public void add(GroupTally<K> part) {
            tally.add(part);
          }

          @Override
          public MetricReport<K> finish() {
            return new MetricReport<>(computable(), tally);
          }
        });
  }
}
