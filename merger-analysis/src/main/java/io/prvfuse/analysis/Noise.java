package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.noise.NoiseTally;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Which counters repeat from run to run on a machine, after Ritter et al., "Conquering Noise With
 * Hardware Counters on HPC Systems". For each code region and rank, a run's sum v over the matched
 * bursts deviates by |v − mean| / mean. Deviations are weighted by their share of the counter's
 * total, and regions with under 1 % of it are left out.
 */
public final class Noise {
  private static final List<Column> SPREAD_COLUMNS =
      List.of(
          Column.decimal("median_percent"),
          Column.decimal("p90_percent"),
          Column.decimal("p99_percent"),
          Column.decimal("max_percent"),
          Column.text("class"));

  private final List<NoiseTally> tallies;
  private final List<Level> levels;

  private Noise(List<NoiseTally> tallies) {
    this.tallies = tallies;
    levels = tallies.stream().map(NoiseTally::level).toList();
  }

  /** Weighted percentiles of the deviation from the mean; NaN where there is nothing to judge. */
  public record Spread(
      double medianPercent, double p90Percent, double p99Percent, double maxPercent) {
    /** The class that the 90th percentile falls in. */
    public NoiseClass noiseClass() {
      return NoiseClass.of(p90Percent);
    }
  }

  /**
   * The noise of one counter.
   *
   * @param counter its name, or {@code time} for the compute time
   * @param runs the number of runs that have it
   * @param regions the number of regions that count
   * @param coveredPercent the share of the base's compute time in the bursts that count
   * @param spread the deviations in those regions
   */
  public record Level(
      String counter, int runs, int regions, double coveredPercent, Spread spread) {}

  /** Measures the noise among the runs of a merge. */
  public static Noise of(FusedTable fused) {
    return of(Visit.of(fused)).get();
  }

  /** Measures it during a visit to a merge. */
  public static Supplier<Noise> of(Visit visit) {
    return of(visit, TimeWindow.ALL);
  }

  /** The same for the bursts that begin in a span of the base. */
  public static Supplier<Noise> of(Visit visit, TimeWindow window) {
    Supplier<List<NoiseTally>> tallies = NoiseTally.measure(visit, Set.of(), window);
    return () -> new Noise(tallies.get());
  }

  /** Time first, then each counter that at least two runs have. */
  public List<Level> levels() {
    return levels;
  }

  /** A row for each of {@link #levels()}. */
  public Table table() {
    ListTable table =
        tableOf(
            Column.integer("runs"), Column.integer("regions"), Column.decimal("covered_percent"));
    for (Level level : levels) {
      addRow(
          table,
          level.spread(),
          List.of(level.counter(), level.runs(), level.regions(), level.coveredPercent()));
    }
    return table;
  }

  /** A row for each counter and each of its regions, largest first. */
  public Table regionTable() {
    ListTable table =
        tableOf(
            Column.text("prev_call"),
            Column.text("prev_caller"),
            Column.text("next_call"),
            Column.text("next_caller"),
            Column.decimal("share_percent"));
    for (NoiseTally tally : tallies) {
      tally
          .byRegion()
          .forEach(
              (region, spread) ->
                  addRow(
                      table,
                      spread,
                      List.of(
                          tally.name(),
                          region.previousCall(),
                          region.previousCaller(),
                          region.nextCall(),
                          region.nextCaller(),
                          100 * tally.share(region))));
    }
    return table;
  }

  /** A row for each counter and rank. */
  public Table rankTable() {
    ListTable table = tableOf(Column.integer("appl"), Column.integer("task"));
    for (NoiseTally tally : tallies) {
      tally
          .byRank()
          .forEach(
              (rank, spread) ->
                  addRow(table, spread, List.of(tally.name(), rank.application(), rank.task())));
    }
    return table;
  }

  private static ListTable tableOf(Column... middle) {
    List<Column> columns = new ArrayList<>(List.of(Column.text("counter")));
    columns.addAll(List.of(middle));
    columns.addAll(SPREAD_COLUMNS);
    return new ListTable(columns);
  }

  private static void addRow(ListTable table, Spread spread, List<Object> firstCells) {
    List<Object> row = new ArrayList<>(firstCells);
    row.addAll(
        List.of(
            spread.medianPercent(),
            spread.p90Percent(),
            spread.p99Percent(),
            spread.maxPercent(),
            spread.noiseClass().label()));
    table.add(row.toArray());
  }
}
