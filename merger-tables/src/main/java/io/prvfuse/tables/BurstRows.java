package io.prvfuse.tables;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.tables.internal.rows.BurstRowTable;
import io.prvfuse.tables.internal.rows.ClusteringColumns;
import io.prvfuse.tables.internal.rows.ClusteringSuiteColumns;
import io.prvfuse.tables.internal.rows.ColumnGroup;
import io.prvfuse.tables.internal.rows.ColumnMaker;
import io.prvfuse.tables.internal.rows.IntervalColumns;
import io.prvfuse.tables.internal.rows.PhaseColumn;
import io.prvfuse.tables.internal.rows.RowChoice;
import io.prvfuse.tables.internal.rows.SiteColumn;
import io.prvfuse.tables.internal.rows.StandardColumns;
import io.prvfuse.tables.internal.rows.TrustColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the rows and columns of a run's burst table: by default a row for each head and each
 * tail. A {@link FusedTable} is a run too. Immutable; each option returns a copy.
 */
public final class BurstRows {
  private enum Spelling {
    STANDARD,
    CLUSTERING,
    CLUSTERING_SUITE
  }

  private final Run run;
  private final RowChoice choice;
  private final RankRange ranks;
  private final Spelling spelling;
  private final List<ColumnGroup> extras;

  private BurstRows(
      Run run, RowChoice choice, RankRange ranks, Spelling spelling, List<ColumnGroup> extras) {
    this.run = run;
    this.choice = choice;
    this.ranks = ranks;
    this.spelling = spelling;
    this.extras = extras;
  }

  /** All bursts of a run, which must stay open until the table is written. */
  public static BurstRows of(Run run) {
    return new BurstRows(
        run, new RowChoice(false, 0, TimeWindow.ALL), RankRange.ALL, Spelling.STANDARD, List.of());
  }

  /** Leaves out the rows that are shorter than this. The others keep their {@code burst_id}. */
  public BurstRows minDurationNs(long ns) {
    return choosing(new RowChoice(choice.pieces(), ns, choice.window()));
  }

  /** Keeps only the rows of the bursts that begin in a span. They keep their {@code burst_id}. */
  public BurstRows window(TimeWindow span) {
    return choosing(new RowChoice(choice.pieces(), choice.minDurationNs(), span));
  }

  /** Keeps only the rows of these ranks. */
  public BurstRows ranks(RankRange range) {
    return new BurstRows(run, choice, range, spelling, extras);
  }

  /** Spells the columns as BSC's clustering tools do, with {@code nan} for missing in CSV. */
  public BurstRows clusteringColumns(boolean on) {
    return new BurstRows(run, choice, ranks, on ? Spelling.CLUSTERING : Spelling.STANDARD, extras);
  }

  /**
   * Spells the columns as {@link #clusteringColumns} does, between the {@code # Instance} and
   * {@code ClusterID} that ClusteringSuite needs to read the file. Rows, tasks and threads count
   * from 0, as they do there.
   */
  public BurstRows clusteringSuiteColumns() {
    return new BurstRows(run, choice, ranks, Spelling.CLUSTERING_SUITE, extras);
  }

  /** Gives a row for each Running state, with its outlined or user function. */
  public BurstRows pieces(boolean on) {
    return choosing(new RowChoice(on, choice.minDurationNs(), choice.window()));
  }

  /** Adds columns at the right. */
  public BurstRows with(BurstExtras more) {
    return adding(ColumnGroup.of(more));
  }

  /** Adds the column {@code phase} at the right. It is empty for tails and for heads with none. */
  public BurstRows phases(Phasing phasing) {
    return adding(new PhaseColumn(phasing));
  }

  /** The table, ordered by thread and time. Its rows are made when they are written. */
  public Table table() {
    boolean clusteringColumns = spelling != Spelling.STANDARD;
    boolean pieces = choice.pieces();
    List<ColumnMaker> groups = new ArrayList<>();
    groups.add(
        clusteringColumns
            ? new ClusteringColumns(run, spelling == Spelling.CLUSTERING_SUITE ? 0 : 1)
            : new StandardColumns(run, pieces));
    groups.add(new TrustColumns(run, !clusteringColumns, !clusteringColumns && !pieces));
    if (run instanceof FusedTable fused) {
      groups.add(new IntervalColumns(fused));
    }
    if (!clusteringColumns) {
      groups.add(new SiteColumn());
    }
    groups.addAll(extras);
    List<ThreadId> threads = run.threads().stream().filter(ranks::contains).toList();
    if (spelling == Spelling.CLUSTERING_SUITE) {
      groups.add(0, ClusteringSuiteColumns.instance(run, threads, choice));
      groups.add(ClusteringSuiteColumns.cluster());
    }
    return new BurstRowTable(run, threads, groups, choice, clusteringColumns ? "nan" : "");
  }

  private BurstRows choosing(RowChoice other) {
    return new BurstRows(run, other, ranks, spelling, extras);
  }

  private BurstRows adding(ColumnGroup more) {
    return new BurstRows(
        run, choice, ranks, spelling, Stream.concat(extras.stream(), Stream.of(more)).toList());
  }
}
