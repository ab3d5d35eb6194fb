package io.prvfuse.tables;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.ThreadId;
import io.prvfuse.tables.internal.rows.BurstRowTable;
import io.prvfuse.tables.internal.rows.ClusteringColumns;
import io.prvfuse.tables.internal.rows.ClusteringSuiteColumns;
import io.prvfuse.tables.internal.rows.ColumnGroup;
import io.prvfuse.tables.internal.rows.IntervalColumns;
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
  private final long minDurationNs;
  private final RankRange ranks;
  private final Spelling spelling;
  private final boolean pieces;
  private final List<BurstExtras> extras;

  private BurstRows(
      Run run,
      long minDurationNs,
      RankRange ranks,
      Spelling spelling,
      boolean pieces,
      List<BurstExtras> extras) {
    this.run = run;
    this.minDurationNs = minDurationNs;
    this.ranks = ranks;
    this.spelling = spelling;
    this.pieces = pieces;
    this.extras = extras;
  }

  /** All bursts of a run, which must stay open until the table is written. */
  public static BurstRows of(Run run) {
    return new BurstRows(run, 0, RankRange.ALL, Spelling.STANDARD, false, List.of());
  }

  /** Leaves out the rows that are shorter than this. The others keep their {@code burst_id}. */
  public BurstRows minDurationNs(long ns) {
    return new BurstRows(run, ns, ranks, spelling, pieces, extras);
  }

  /** Keeps only the rows of these ranks. */
  public BurstRows ranks(RankRange range) {
    return new BurstRows(run, minDurationNs, range, spelling, pieces, extras);
  }

  /** Spells the columns as BSC's clustering tools do, with {@code nan} for missing in CSV. */
  public BurstRows clusteringColumns(boolean on) {
    return new BurstRows(
        run, minDurationNs, ranks, on ? Spelling.CLUSTERING : Spelling.STANDARD, pieces, extras);
  }

  /**
   * Spells the columns as {@link #clusteringColumns} does, between the {@code # Instance} and
   * {@code ClusterID} that ClusteringSuite needs to read the file.
   */
  public BurstRows clusteringSuiteColumns() {
    return new BurstRows(run, minDurationNs, ranks, Spelling.CLUSTERING_SUITE, pieces, extras);
  }

  /** Gives a row for each Running state, with its outlined or user function. */
  public BurstRows pieces(boolean on) {
    return new BurstRows(run, minDurationNs, ranks, spelling, on, extras);
  }

  /** Adds columns at the right. */
  public BurstRows with(BurstExtras more) {
    List<BurstExtras> all = Stream.concat(extras.stream(), Stream.of(more)).toList();
    return new BurstRows(run, minDurationNs, ranks, spelling, pieces, all);
  }

  /** The table, ordered by thread and time. Its rows are made when they are written. */
  public Table table() {
    boolean clusteringColumns = spelling != Spelling.STANDARD;
    List<ColumnGroup> groups = new ArrayList<>();
    groups.add(clusteringColumns ? new ClusteringColumns(run) : new StandardColumns(run, pieces));
    groups.add(new TrustColumns(run, !clusteringColumns, !clusteringColumns && !pieces));
    if (run instanceof FusedTable fused) {
      groups.add(new IntervalColumns(fused));
    }
    if (!clusteringColumns) {
      groups.add(new SiteColumn());
    }
    extras.forEach(more -> groups.add(ColumnGroup.of(more)));
    List<ThreadId> threads = run.threads().stream().filter(ranks::contains).toList();
    if (spelling == Spelling.CLUSTERING_SUITE) {
      groups.add(0, ClusteringSuiteColumns.instance(run, threads, pieces, minDurationNs));
      groups.add(ClusteringSuiteColumns.cluster());
    }
    return new BurstRowTable(
        run, threads, groups, pieces, minDurationNs, clusteringColumns ? "nan" : "");
  }
}
