package io.prvfuse.report.internal.phases;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The phases over time on some threads, which are spread over all. */
final class PhaseLanes implements Visit.Sink<PhaseLanes.Lane, List<PhaseLanes.Lane>> {
  private static final int MOST_LANES = 32;
  private static final int ALL_CELLS = 160_000;
  private static final int MOST_CELLS_OF_A_LANE = 16_384;
  private static final int FILL_BITS = 4;
  private static final int FULL = (1 << FILL_BITS) - 1;

  private final Set<ThreadId> shown;
  private final Phasing phasing;
  private final TimeWindow window;
  private final int columns;
  private final List<Lane> lanes = new ArrayList<>();

  /**
   * One thread, from its first head to its last, in cells of one length.
   *
   * @param cells in Base64, a byte for each: the phase with most of its time, and in the lower four
   *     bits how many fifteenths of it are compute time
   */
  record Lane(ThreadId thread, long beginNs, double cellNs, String cells) {}

  PhaseLanes(List<ThreadId> threads, Phasing phasing, TimeWindow window) {
    this.phasing = phasing;
    this.window = window;
    int count = Math.min(MOST_LANES, threads.size());
    shown =
        IntStream.range(0, count)
            .mapToObj(
                lane ->
                    threads.get(
                        (int) ((long) lane * (threads.size() - 1) / Math.max(1, count - 1))))
            .collect(Collectors.toSet());
    columns = Math.min(MOST_CELLS_OF_A_LANE, ALL_CELLS / Math.max(1, count));
  }

  @Override
  public boolean wants(ThreadId thread) {
    return shown.contains(thread);
  }

  @Override
  public Lane take(BurstTable bursts) {
    int[] kept =
        IntStream.range(0, bursts.size()).filter(burst -> window.contains(bursts, burst)).toArray();
    if (kept.length == 0) {
      return new Lane(bursts.thread(), 0, 1, "");
    }
    long beginNs = bursts.beginNs(kept[0]);
    double cellNs =
        (double) Math.max(1, bursts.headEndNs(kept[kept.length - 1]) - beginNs) / columns;
    int[] phases = phasing.ofHeads(bursts);
    double[][] shares = new double[phasing.names().size() + 1][columns];
    for (int burst : kept) {
      double from = (double) (bursts.beginNs(burst) - beginNs) / cellNs;
      double to = (double) (bursts.headEndNs(burst) - beginNs) / cellNs;
      double useful = (double) bursts.usefulNs(burst, Part.HEAD) / cellNs / (to - from);
      for (int column = (int) from; column < Math.min(to, columns) && to > from; column++) {
        shares[phases[burst]][column] +=
            useful * (Math.min(to, column + 1) - Math.max(from, column));
      }
    }
    return new Lane(
        bursts.thread(), beginNs, cellNs, Base64.getEncoder().encodeToString(cells(shares)));
  }

  private byte[] cells(double[][] shares) {
    byte[] cells = new byte[columns];
    for (int column = 0; column < columns; column++) {
      int most = 0;
      double fill = 0;
      for (int phase = 0; phase < shares.length; phase++) {
        most = shares[phase][column] > shares[most][column] ? phase : most;
        fill += shares[phase][column];
      }
      cells[column] = (byte) (most << FILL_BITS | (int) Math.min(FULL, Math.round(FULL * fill)));
    }
    return cells;
  }

  @Override
  public long heldBytes(Lane lane) {
    return lane.cells().length();
  }

  @Override
  public void add(Lane lane) {
    lanes.add(lane);
  }

  @Override
  public List<Lane> finish() {
    return lanes;
  }
}
