package io.prvfuse.report.internal.page;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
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

  /** Makes the lane point to the same calls in another table. */
  void renumber(CallTable from, CallTable to) {
    IntUnaryOperator moved = number -> to.number(from.call(number));
    previous.replaceAll(moved);
    next.replaceAll(moved);
  }

  /** Fills a lane with one head after another. */
  static final class Builder {
    private final Lane lane;
    private final CallTable calls;
    private long endNs;

    Builder(int counters, CallTable calls) {
      this.calls = calls;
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
      lane.previous.add(calls.number(CallLabel.of(bursts.site(burst, Side.PREVIOUS))));
      lane.next.add(calls.number(CallLabel.of(bursts.site(burst, Side.NEXT))));
      for (int counter = 0; counter < lane.counts.size(); counter++) {
        lane.counts.get(counter).add(bursts.count(counter, burst, Part.HEAD));
      }
    }

    Lane build() {
      return lane;
    }
  }
}
