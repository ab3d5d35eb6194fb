package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.BurstFilter;
import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.analysis.internal.validation.ValidationPasses;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * How well runs agree on the counters that they share, over matched bursts: the validation of Orteu
 * Aubach et al., "Heuristic-Based Merging of HPC Traces". It compares the heads' values as they
 * were measured, never scaled or filled in. Memory does not grow with the trace.
 *
 * <pre>{@code
 * Validation validation = Validation.builder().minDurationNs(10_000).validate(fused);
 * }</pre>
 */
public final class Validation {
  private final List<Integer> runs;
  private final List<Agreement> counters;

  Validation(List<Integer> runs, List<Agreement> counters) {
    this.runs = runs.stream().sorted().toList();
    this.counters = List.copyOf(counters);
  }

  /** Validates on all matched bursts. */
  public static Validation of(FusedTable fused) {
    return builder().validate(fused);
  }

  /** Starts a validation that leaves some bursts out. */
  public static Builder builder() {
    return new Builder();
  }

  /** One entry for each counter that at least two runs have; empty if they share none. */
  public List<Agreement> counters() {
    return counters;
  }

  /** The published table, with a time-weighted share and the number of bursts added. */
  public Table table() {
    ListTable table =
        ListTable.of(
            Column.text("Counter"),
            Column.decimal("Correlation"),
            Column.decimal("MAE"),
            Column.decimal("Rel Diff"),
            Column.decimal("< 30% Diff"),
            Column.decimal("< 30% Diff (time)"),
            Column.integer("Bursts"));
    for (Agreement row : counters) {
      table.add(
          row.counter(),
          row.correlation(),
          row.meanAbsoluteError(),
          row.relativeDifference(),
          row.percentWithin30(),
          row.timePercentWithin30(),
          row.bursts());
    }
    return table;
  }

  /** Each counter's run-by-run correlation matrix: a row for each run that has the counter. */
  public Table matrixTable() {
    List<Column> columns = new ArrayList<>(List.of(Column.text("Counter"), Column.integer("Run")));
    runs.forEach(run -> columns.add(Column.decimal("Run " + run)));
    ListTable table = new ListTable(columns);
    for (Agreement counter : counters) {
      for (int run : new TreeSet<>(counter.runs())) {
        List<Object> row = new ArrayList<>(List.of(counter.counter(), run));
        runs.forEach(other -> row.add(counter.correlation(run, other)));
        table.add(row.toArray());
      }
    }
    return table;
  }

  /** Chooses the bursts of a validation. */
  public static final class Builder {
    private long minDurationNs;
    private TimeWindow window = TimeWindow.ALL;
    private double trimPercent;
    private boolean onlyConfirmed;

    private Builder() {}

    /** Leaves out bursts whose head is shorter than this in the base. */
    public Builder minDurationNs(long nanoseconds) {
      if (nanoseconds < 0) {
        throw new IllegalArgumentException("the shortest duration may not be negative");
      }
      minDurationNs = nanoseconds;
      return this;
    }

    /** Takes only the bursts that begin in this span of the base. */
    public Builder window(TimeWindow span) {
      window = span;
      return this;
    }

    /**
     * Leaves out, for each counter, up to this percentage of the bursts: those with the largest
     * relative difference. Bursts that tie at the limit all stay.
     */
    public Builder trimPercent(double percent) {
      if (!(percent >= 0 && percent < 100)) {
        throw new IllegalArgumentException("the share to trim must be from 0 to under 100 percent");
      }
      trimPercent = percent;
      return this;
    }

    /** Whether to compare only the pairs that the anchor confirms. */
    public Builder onlyConfirmed(boolean only) {
      onlyConfirmed = only;
      return this;
    }

    /** Goes through the merge once, or three times to trim. */
    public Validation validate(FusedTable fused) {
      return validate(Visit.of(fused)).get();
    }

    /** Validates during a visit to a merge. Trimming makes two passes at once, before that. */
    public Supplier<Validation> validate(Visit visit) {
      Supplier<List<Agreement>> counters =
          new ValidationPasses(visit, new BurstFilter(minDurationNs, window), onlyConfirmed)
              .compare(trimPercent, Agreement::new);
      return () -> new Validation(SharedCounter.runsOf(visit.merge()), counters.get());
    }
  }
}
