package io.prvfuse.report.internal.page;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where one counter's merged values on some heads come from, and how sure they are.
 *
 * @param origin the run that gave each value; negative if it is an estimate, and 0 if it is missing
 * @param low the lower ends of the intervals; empty if the counter has none
 * @param high their upper ends
 */
record ValueSources(IntArrayList origin, LongArrayList low, LongArrayList high) {
  /** One for each counter of the merge. */
  static List<ValueSources> of(FusedTable fused, FusedBursts bursts, int[] kept) {
    return IntStream.range(0, fused.counters().size())
        .mapToObj(
            counter -> {
              String name = fused.counters().get(counter).name();
              int[] bounded = fused.countersWithIntervals().contains(name) ? kept : new int[0];
              return new ValueSources(
                  IntArrayList.toList(
                      Arrays.stream(kept).map(burst -> origin(bursts, counter, burst))),
                  LongArrayList.toList(
                      Arrays.stream(bounded)
                          .mapToLong(burst -> bursts.low(counter, burst, Part.HEAD))),
                  LongArrayList.toList(
                      Arrays.stream(bounded)
                          .mapToLong(burst -> bursts.high(counter, burst, Part.HEAD))));
            })
        .toList();
  }

  private static int origin(FusedBursts bursts, int counter, int burst) {
    return bursts.origin(counter, burst) * (bursts.isEstimate(counter, burst) ? -1 : 1);
  }
}
