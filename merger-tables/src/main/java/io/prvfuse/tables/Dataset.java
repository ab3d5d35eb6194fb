package io.prvfuse.tables;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.tables.internal.dataset.ProgramRows;
import io.prvfuse.tables.internal.dataset.RowRules;
import io.prvfuse.tables.internal.dataset.TrainingTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One training table from the bursts of several programs. A row is a head that is long enough, has
 * every counter of its program, and has each from the base or from a confirmed pair. Rows are made
 * when they are written, so the runs must stay open until then.
 *
 * <pre>{@code
 * Dataset dataset = Dataset.builder().add("lulesh", lulesh).add("lts", lts).build();
 * Tables.write(dataset.table(), Path.of("data.parquet"));
 * }</pre>
 */
public final class Dataset {
  private final TrainingTable table;

  private Dataset(TrainingTable table) {
    this.table = table;
  }

  /**
   * What one program gave. The percentages are of its useful time, and add up to 100.
   *
   * @param application its name in the table
   * @param rows its rows
   * @param fitHeads the heads that these rows stand for; more than the rows if a cap applies
   * @param fitPercent the time of those heads
   * @param waitingPercent dropped as tails
   * @param shortPercent dropped as too short
   * @param incompletePercent dropped because a counter is missing
   * @param unconfirmedPercent dropped because a value is not confirmed
   * @param lacks the counters that only other programs have; their cells are missing
   */
  public record Program(
      String application,
      long rows,
      long fitHeads,
      double fitPercent,
      double waitingPercent,
      double shortPercent,
      double incompletePercent,
      double unconfirmedPercent,
      List<String> lacks) {
    /** Copies the list. */
    public Program {
      lacks = List.copyOf(lacks);
    }
  }

  /** Starts with heads of at least 10 microseconds, no estimates and no cap. */
  public static Builder builder() {
    return new Builder();
  }

  /** The rows, by program, thread and time. In Parquet they carry the {@link #description()}. */
  public Table table() {
    return table;
  }

  /** JSON that gives each column's unit and role, and the inputs and options of the table. */
  public String description() {
    return table.description();
  }

  /** What each program gave, in the order in which they were added. */
  public List<Program> programs() {
    return table.summaries();
  }

  /** Names the programs and chooses the rows. */
  public static final class Builder {
    private record Input(String application, Run run, Optional<Phasing> phasing) {}

    private final List<Input> programs = new ArrayList<>();
    private TimeWindow window = TimeWindow.ALL;
    private long minDurationNs = 10_000;
    private boolean estimates;
    private long maxPerSite;
    private long seed = 1;

    private Builder() {}

    /**
     * Adds a program: a {@link FusedTable}, a merged trace or a single run. Several inputs or
     * scales of one application should share its name, so that a test can hold them all out.
     */
    public Builder add(String application, Run run) {
      return add(new Input(application, run, Optional.empty()));
    }

    /** The same, with the column {@code phase}. */
    public Builder add(String application, Run run, Phasing phasing) {
      return add(new Input(application, run, Optional.of(phasing)));
    }

    private Builder add(Input input) {
      if (input.application().isBlank()) {
        throw new IllegalArgumentException("each program needs a name");
      }
      programs.add(input);
      return this;
    }

    /** Takes only the bursts that begin in this span of each program's own time. */
    public Builder window(TimeWindow span) {
      window = span;
      return this;
    }

    /** Leaves out heads that are shorter than this. */
    public Builder minDurationNs(long nanoseconds) {
      if (nanoseconds < 0) {
        throw new IllegalArgumentException("the shortest duration may not be negative");
      }
      minDurationNs = nanoseconds;
      return this;
    }

    /** Admits the estimates that the runs hold, marked, and with the intervals that a merge has. */
    public Builder estimates(boolean admit) {
      estimates = admit;
      return this;
    }

    /** Keeps a random sample of at most this many rows of each site, and adds their weight. */
    public Builder maxPerSite(int rows) {
      if (rows < 1) {
        throw new IllegalArgumentException("a site must keep at least one row");
      }
      maxPerSite = rows;
      return this;
    }

    /** The seed of that sample. The same seed gives the same rows, with any number of threads. */
    public Builder seed(long value) {
      seed = value;
      return this;
    }

    /** Goes through each program once, to count its rows. */
    public Dataset build() {
      RowRules rules = new RowRules(minDurationNs, window, estimates, maxPerSite, seed);
      List<ProgramRows> rows =
          programs.stream()
              .map(
                  input ->
                      new ProgramRows(input.application(), input.run(), input.phasing(), rules))
              .toList();
      return new Dataset(new TrainingTable(rows, rules));
    }
  }
}
