package io.prvfuse.report.internal.page;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Some heads of one run, as columns.
 *
 * @param gapNs the time from the end of the head before, which takes fewer digits than its start
 * @param idleNs the part of its duration that is not compute time
 * @param previous the call before it, as an index into the page's calls
 * @param next the call after it
 * @param counts a column for each of the run's counters, with -1 for a missing value
 */
record Lane(
    LongArrayList gapNs,
    LongArrayList durationNs,
    LongArrayList idleNs,
    IntArrayList previous,
    IntArrayList next,
    List<LongArrayList> counts) {

  /** Fills a lane with one head after another. */
  static final class Builder {
    private final Lane lane;
    private final ToIntFunction<Site> callIndex;
    private long endNs;

    Builder(int counters, ToIntFunction<Site> callIndex) {
      this.callIndex = callIndex;
      lane =
          new Lane(
              new LongArrayList(),
              new LongArrayList(),
              new LongArrayList(),
              new IntArrayList(),
              new IntArrayList(),
              Stream.generate(LongArrayList::new).limit(counters).toList());
    }

    void add(BurstTable bursts, int burst) {
      long durationNs = bursts.headEndNs(burst) - bursts.beginNs(burst);
      lane.gapNs.add(bursts.beginNs(burst) - endNs);
      endNs = bursts.headEndNs(burst);
      lane.durationNs.add(durationNs);
      lane.idleNs.add(durationNs - bursts.usefulNs(burst, Part.HEAD));
      lane.previous.add(callIndex.applyAsInt(bursts.site(burst, Side.PREVIOUS)));
      lane.next.add(callIndex.applyAsInt(bursts.site(burst, Side.NEXT)));
      for (int counter = 0; counter < lane.counts.size(); counter++) {
        lane.counts.get(counter).add(bursts.count(counter, burst, Part.HEAD));
      }
    }

    Lane build() {
      return lane;
    }
  }
}
