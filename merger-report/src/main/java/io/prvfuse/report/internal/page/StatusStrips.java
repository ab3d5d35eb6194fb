package io.prvfuse.report.internal.page;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * Keeps each head's times and statuses, packed, until the visit is over. Only then are the span of
 * the {@link StatusGrid} and the width of its columns known.
 */
final class StatusStrips implements Visit.Sink<StatusStrips.Strip, StatusGrid> {
  private static final int STATUS_BITS = 3;

  private final FusedTable fused;
  private final ShownRuns views;
  private final BlockStore store;
  private final List<BlockStore.Block> threads = new ArrayList<>();
  private final LongSummaryStatistics busyNs = new LongSummaryStatistics();

  /** One thread's heads, and the times at which its bursts begin and end. */
  record Strip(BlockStore.Block heads, LongSummaryStatistics busyNs) {}

  /** Takes one head on one timeline. The status is its code less one. */
  interface Painter {
    void paint(int timeline, int status, long beginNs, long endNs, long usefulNs);
  }

  StatusStrips(FusedTable fused, ShownRuns views) {
    this.fused = fused;
    this.views = views;
    store = new BlockStore(fused.workspace().temporaryFolder());
  }

  @Override
  public Strip take(BurstTable bursts) {
    int[] statuses = statuses((BurstColumns) bursts);
    ByteWriter out = new ByteWriter(8 * bursts.size());
    long clockNs = 0;
    for (int burst = 0; burst < bursts.size(); burst++) {
      long durationNs = bursts.headEndNs(burst) - bursts.beginNs(burst);
      out.signed(bursts.beginNs(burst) - clockNs);
      out.unsigned(durationNs);
      out.signed(durationNs - bursts.usefulNs(burst, Part.HEAD));
      out.unsigned(statuses[burst]);
      clockNs = bursts.headEndNs(burst);
    }
    LongSummaryStatistics spanNs = new LongSummaryStatistics();
    if (bursts.size() > 0) {
      spanNs.accept(bursts.beginNs(0));
      spanNs.accept(bursts.endNs(bursts.size() - 1));
    }
    return new Strip(out.drainTo(store), spanNs);
  }

  /** Each head's statuses on all timelines, as one number. */
  private int[] statuses(BurstColumns bursts) {
    int[] packed = new int[bursts.size];
    byte[] worst = new byte[bursts.size];
    for (int run : views.statusRuns()) {
      byte[] codes = ThreadColumns.statuses(bursts, run, Part.HEAD);
      for (int burst = 0; burst < worst.length; burst++) {

        worst[burst] = (byte) Math.max(worst[burst], codes[burst]);
      }
      put(codes, views.timelines().indexOf(run), packed);
    }
    put(worst, views.timelines().indexOf(ShownRuns.WORST), packed);
    return packed;
  }

  private static void put(byte[] codes, int timeline, int[] packed) {
    for (int burst = 0; timeline >= 0 && burst < packed.length; burst++) {
      packed[burst] |= (codes[burst] - 1) << (STATUS_BITS * timeline);
    }
  }

  @Override
  public long heldBytes(Strip thread) {
    return 150;
  }

  @Override
  public void add(Strip thread) {
    threads.add(thread.heads);
    busyNs.combine(thread.busyNs);
  }

  @Override
  public StatusGrid finish() {
    try (store) {
      return StatusGrid.of(fused, views, busyNs, this);
    }
  }

  @Override
  public void close() {
    store.close();
  }

  /** Goes through the heads of one thread, by its index. */
  void replay(int thread, Painter painter) {
    int timelines = views.timelines().size();
    long endNs = 0;
    for (ByteReader in = new ByteReader(store.get(threads.get(thread))); in.hasMore(); ) {
      long beginNs = endNs + in.signed();
      endNs = beginNs + in.unsigned();
      long usefulNs = endNs - beginNs - in.signed();
      int statuses = (int) in.unsigned();
      for (int timeline = 0; timeline < timelines; timeline++) {
        int status = (statuses >> (STATUS_BITS * timeline)) & ((1 << STATUS_BITS) - 1);
        painter.paint(timeline, status, beginNs, endNs, usefulNs);
      }
    }
  }
}
