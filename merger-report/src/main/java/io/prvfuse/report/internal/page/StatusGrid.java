package io.prvfuse.report.internal.page;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * Compute time by status, on a grid of threads and time. The grid is as fine as a fixed number of
 * bytes allows: beyond a few hundred threads, neighbours share a row.
 */
final class StatusGrid {
  private static final int STATUSES = Status.values().length;
  private static final int BUDGET_BYTES = 1_000_000;
  private static final int MOST_ROWS = 256;
  private static final int MOST_COLUMNS = 8192;
  private static final int FULL_CELL = 255;

  private final FusedTable fused;
  private final ShownRuns views;
  private final int threadsPerRow;
  private final int rows;
  private final int columns;
  private final long beginNs;
  private final double columnNs;

  /** By timeline and status, each cell's share of 255. A status that never occurs has no cells. */
  private final byte[][][] planes;

  private final long[][][] rowNs;
  private final long[] doubtfulNs;
  private double[][][] openRow;

  /** The grid, as the page gets it. */
  record Data(
      int threadsPerRow,
      int columns,
      long beginNs,
      double columnNs,
      List<Row> rows,
      List<View> views) {}

  /** The first and the last thread of a row, and the first one's node. */
  record Row(ThreadId first, ThreadId last, int threads, String node) {}

  /**
   * One timeline.
   *
   * @param planes for each status, the cells row by row in Base64, or nothing
   * @param rowNs for each row, its compute time by status
   */
  record View(int run, List<String> planes, List<LongArrayList> rowNs) {}

  /** One thread's compute time by timeline, status and column. */
  private final class Cells implements StatusStrips.Painter {
    final double[][][] cells = new double[planes.length][STATUSES][columns];
    final long[][] timeNs = new long[planes.length][STATUSES];

    @Override
    public void paint(int view, int status, long fromNs, long toNs, long usefulNs) {
      timeNs[view][status] += usefulNs;
      double[] row = cells[view][status];
      double from = Math.min(columns - 1e-6, (double) (fromNs - beginNs) / columnNs);
      double to = Math.min(columns, (double) (toNs - beginNs) / columnNs);
      for (int column = (int) from; column < to && to > from; column++) {
        double overlap = Math.min(to, column + 1) - Math.max(from, column);
        row[column] += (double) usefulNs * overlap / (to - from);
      }
    }
  }

  private StatusGrid(FusedTable fused, ShownRuns views, LongSummaryStatistics busy) {
    this.fused = fused;
    this.views = views;
    int threads = fused.threads().size();
    int timelines = views.timelines().size();
    threadsPerRow = Math.max(1, (threads + MOST_ROWS - 1) / MOST_ROWS);
    rows = (threads + threadsPerRow - 1) / threadsPerRow;
    int bytesPerColumn = Math.max(1, rows * timelines * statusesInUse(fused, views));
    columns = Math.min(MOST_COLUMNS, BUDGET_BYTES / bytesPerColumn);
    // The grid spans the first burst to the last, since a long MPI_Init would take most of it.
    beginNs = busy.getCount() == 0 ? 0 : busy.getMin();
    columnNs = (double) Math.max(1, busy.getMax() - beginNs) / columns;
    planes = new byte[timelines][STATUSES][0];
    rowNs = new long[timelines][rows][STATUSES];
    doubtfulNs = new long[threads];
    openRow = new double[timelines][STATUSES][columns];
  }

  static StatusGrid of(
      FusedTable fused, ShownRuns views, LongSummaryStatistics busyNs, StatusStrips strips) {
    StatusGrid timeline = new StatusGrid(fused, views, busyNs);
    Parallel.inOrder(
        fused.threads().size(),
        fused.workspace().threads(),
        thread -> {
          Cells cells = timeline.new Cells();
          strips.replay(thread, cells);
          return Map.entry(thread, cells);
        },
        painted -> timeline.add(painted.getKey(), painted.getValue()));
    return timeline;
  }

  /** For each thread, the compute time that differs, is estimated or is unmatched in some run. */
  long[] doubtfulNs() {
    return doubtfulNs;
  }

  Data data() {
    List<ThreadId> threads = fused.threads();
    List<Row> labels = new ArrayList<>();
    for (int from = 0; from < threads.size(); from += threadsPerRow) {
      int count = Math.min(threadsPerRow, threads.size() - from);
      ThreadId first = threads.get(from);
      labels.add(new Row(first, threads.get(from + count - 1), count, fused.node(first)));
    }
    List<View> drawn = new ArrayList<>();
    for (int view = 0; view < planes.length; view++) {
      drawn.add(
          new View(
              views.timelines().get(view),
              Arrays.stream(planes[view]).map(Base64.getEncoder()::encodeToString).toList(),
              Arrays.stream(rowNs[view]).map(LongArrayList::wrap).toList()));
    }
    return new Data(threadsPerRow, columns, beginNs, columnNs, labels, drawn);
  }

  private static int statusesInUse(FusedTable fused, ShownRuns views) {
    List<RunSummary> runs = fused.summary().runs();
    if (runs.size() < views.statusRuns().size()) {
      return STATUSES;
    }
    return (int)
        Arrays.stream(Status.values())
            .filter(status -> runs.stream().anyMatch(run -> run.withStatus(status).computeNs() > 0))
            .count();
  }

  private void add(int thread, Cells strip) {
    int row = thread / threadsPerRow;
    for (int view = 0; view < planes.length; view++) {
      for (int status = 0; status < STATUSES; status++) {
        rowNs[view][row][status] += strip.timeNs[view][status];
        double[] sums = openRow[view][status];
        double[] added = strip.cells[view][status];
        Arrays.setAll(sums, column -> sums[column] + added[column]);
      }
    }
    doubtfulNs[thread] = Arrays.stream(strip.timeNs[0]).skip(Status.UNCHECKED.code()).sum();
    if ((thread + 1) % threadsPerRow == 0 || thread + 1 == doubtfulNs.length) {
      closeRow(row, thread % threadsPerRow + 1);
    }
  }

  private void closeRow(int row, int threads) {
    for (int view = 0; view < planes.length; view++) {
      for (int status = 0; status < STATUSES; status++) {
        if (rowNs[view][row][status] == 0) {
          continue;
        }
        if (planes[view][status].length == 0) {
          planes[view][status] = new byte[rows * columns];
        }
        for (int column = 0; column < columns; column++) {
          double share = openRow[view][status][column] / (columnNs * threads);
          planes[view][status][row * columns + column] =
              (byte) Math.min(FULL_CELL, Math.round(FULL_CELL * share));
        }
      }
    }
    openRow = new double[planes.length][STATUSES][columns];
  }
}
