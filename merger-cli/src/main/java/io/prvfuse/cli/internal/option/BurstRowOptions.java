package io.prvfuse.cli.internal.option;

import io.prvfuse.api.Run;
import io.prvfuse.tables.BurstRows;
import java.util.Locale;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The shape of a burst table. */
public final class BurstRowOptions {
  enum Columns {
    STANDARD,
    CLUSTERING,
    CLUSTERING_SUITE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  enum Rows {
    BURSTS,
    PIECES
  }

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      description =
          "standard (default); clustering: TaskId, ThreadId, Begin_Time, ...; or"
              + " clustering-suite: the same, as ClusteringSuite reads it.")
  private Columns columns = Columns.STANDARD;

  @Option(
      names = "--rows",
      paramLabel = "NAME",
      description = "bursts (default), or pieces: a row for each Running state, with its function.")
  private Rows rows = Rows.BURSTS;

  @Mixin public SelectionOptions selection = new SelectionOptions();

  /** Whether an option was given that has no effect but on a burst table. */
  public boolean needTable() {
    return columns != Columns.STANDARD || rows != Rows.BURSTS || selection.minDurationNs() > 0;
  }

  /** Whether rows are numbered through the whole table. */
  public boolean numbersRows() {
    return columns == Columns.CLUSTERING_SUITE;
  }

  /** A text that differs whenever the options do. */
  public String describe() {
    return columns + " " + rows + " " + selection.minDurationNs() + " " + selection.window.get();
  }

  public BurstRows rowsOf(Run run) {
    BurstRows chosen =
        BurstRows.of(run)
            .minDurationNs(selection.minDurationNs())
            .ranks(selection.ranks())
            .window(selection.window.get())
            .clusteringColumns(columns == Columns.CLUSTERING)
            .pieces(rows == Rows.PIECES);
    return columns == Columns.CLUSTERING_SUITE ? chosen.clusteringSuiteColumns() : chosen;
  }
}
