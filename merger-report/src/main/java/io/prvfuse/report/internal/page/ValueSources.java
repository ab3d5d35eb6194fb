package io.prvfuse.report.internal.page;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where one counter's merged values on some heads come from.
 *
 * @param origin the run that gave each value; negative if it is an estimate, and 0 if it is missing
 */
record ValueSources(IntArrayList origin) {
  /** One for each counter of the merge. */
  static List<ValueSources> of(FusedTable fused, FusedBursts bursts, int[] kept) {
    return IntStream.range(0, fused.counters().size())
        .mapToObj(
            counter ->
                new ValueSources(
                    IntArrayList.toList(
                        Arrays.stream(kept).map(burst -> origin(bursts, counter, burst)))))
        .toList();
  }

  private static int origin(FusedBursts bursts, int counter, int burst) {
    return bursts.origin(counter, burst) * (bursts.isEstimate(counter, burst) ? -1 : 1);
  }
}
