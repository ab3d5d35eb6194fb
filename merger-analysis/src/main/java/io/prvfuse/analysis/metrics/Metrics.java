package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.internal.metrics.BurstOperands;
import io.prvfuse.analysis.internal.metrics.Grouping;
import io.prvfuse.analysis.internal.metrics.MetricCalculator;
import io.prvfuse.analysis.internal.metrics.MetricColumns;
import io.prvfuse.analysis.internal.metrics.OperandReader;
import io.prvfuse.analysis.internal.metrics.OperandSums;
import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Part;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The derived metrics of a trace, a merged trace or a {@link FusedTable}. A group's operands are
 * summed over the heads that have them all, and then divided. A burst's operands, time included,
 * come from one run where one has them all; otherwise the value is marked as cross-run.
 *
 * <pre>{@code
 * MetricReport<CodeRegion> report = Metrics.of(fused).byRegion().top(10);
 * }</pre>
 */
public final class Metrics {
  private final Run run;
  private final MetricDefinitions definitions;
  private final long minDurationNs;
  private final RankRange ranks;
  private final MetricCalculator calculator;
  private final List<OperandReader> readers;

  private Metrics(Run run, MetricDefinitions definitions, long minDurationNs, RankRange ranks) {
    this.run = run;
    this.definitions = definitions;
    this.minDurationNs = minDurationNs;
    this.ranks = ranks;
    calculator = new MetricCalculator(definitions.computable(this::hasCounter));
    readers = calculator.operands().stream().map(list -> new OperandReader(run, list)).toList();
  }

  /** The built-in metrics of a run. */
  public static Metrics of(Run run) {
    return of(run, MetricDefinitions.builtIn());
  }

  /** The given metrics of a run. */
  public static Metrics of(Run run, MetricDefinitions definitions) {
    return new Metrics(run, definitions, 0, RankRange.ALL);
  }

  /** A copy whose groups leave out the bursts with a shorter head. */
  public Metrics minDurationNs(long shortest) {
    return new Metrics(run, definitions, shortest, ranks);
  }

  /** A copy whose groups hold these ranks alone. */
  public Metrics ranks(RankRange range) {
    return new Metrics(run, definitions, minDurationNs, range);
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

  /** Computes the metrics of each code region, over all ranks. */
  public MetricReport<CodeRegion> byRegion() {
    return report(new Grouping.ByRegion());
  }

  /** Computes the metrics of each rank, over all its threads. */
  public MetricReport<Rank> byRank() {
    return report(new Grouping.ByRank());
  }

  /**
   * The metrics of each burst, for this run's burst table: a column for each, then {@code
   * cross_run_metrics} and {@code estimated_metrics}, which name those that are so in that row.
   */
  public BurstExtras byBurst() {
    return new MetricColumns(calculator, readers);
  }

  private boolean hasCounter(String name) {
    return run.counterIndex(name) >= 0;
  }

  private <K> MetricReport<K> report(Grouping<K> grouping) {
    List<ThreadId> threads = run.threads().stream().filter(ranks::contains).toList();
    Tally<K> all = new Tally<>();
    Parallel.inOrder(
        threads.size(),
        run.workspace().threads(),
        thread -> tally(run.bursts(threads.get(thread)), grouping),
        all::add);
    OperandSums total = new OperandSums(calculator);
    all.groups.values().forEach(total::add);
    Map<K, MetricGroup> groups = new LinkedHashMap<>();
    all.groups.entrySet().stream()
        .map(group -> Map.entry(group.getKey(), group.getValue().toGroup()))
        .sorted(grouping.order())
        .forEachOrdered(group -> groups.put(group.getKey(), group.getValue()));
    return new MetricReport<>(grouping, computable(), groups, total.toGroup(), all.tailNs);
  }

  private <K> Tally<K> tally(BurstTable bursts, Grouping<K> grouping) {
    Tally<K> tally = new Tally<>();
    BurstOperands reader = new BurstOperands(calculator, readers, bursts);
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (bursts.hasTail(burst)) {
        tally.tailNs += bursts.usefulNs(burst, Part.TAIL);
      }
      if (bursts.headEndNs(burst) - bursts.beginNs(burst) >= minDurationNs) {
        reader.read(burst, Part.HEAD);
        tally
            .sums(grouping.key(bursts, burst))
            .addBurst(bursts.usefulNs(burst, Part.HEAD), reader.readings(), reader.values());
      }
    }
    return tally;
  }

  private final class Tally<K> {
    private final Map<K, OperandSums> groups = new LinkedHashMap<>();
    private long tailNs;

    OperandSums sums(K key) {
      return groups.computeIfAbsent(key, absent -> new OperandSums(calculator));
    }

    void add(Tally<K> other) {
      other.groups.forEach((key, sums) -> sums(key).add(sums));
      tailNs += other.tailNs;
    }
  }
}
