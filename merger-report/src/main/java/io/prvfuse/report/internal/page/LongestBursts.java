package io.prvfuse.report.internal.page;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The longest of some of a thread's bursts. Of two that are equally long, the earlier wins. */
final class LongestBursts {
  final BurstColumns bursts;
  private final int[] longestFirst;

  /** Finds up to a number of them. */
  LongestBursts(BurstColumns bursts, BitSet leftOut, int most) {
    this.bursts = bursts;
    long[] computeNs = ThreadColumns.computeNs(bursts);
    LongHeapPriorityQueue longest = new LongHeapPriorityQueue();
    for (int burst = leftOut.nextClearBit(0);
        burst < bursts.size;
        burst = leftOut.nextClearBit(burst + 1)) {
      if (longest.size() <= most) {
        longest.enqueue(computeNs[burst]);
      } else if (computeNs[burst] > longest.firstLong()) {
        longest.dequeueLong();
        longest.enqueue(computeNs[burst]);
      }
    }
    long shortestNs = longest.isEmpty() ? 0 : longest.firstLong();
    longestFirst =
        IntStream.range(0, bursts.size)
            .filter(burst -> computeNs[burst] >= shortestNs && !leftOut.get(burst))
            .toArray();
    IntArrays.mergeSort(longestFirst, (a, b) -> Long.compare(computeNs[b], computeNs[a]));
  }

  /** As many of them as there are, up to a number that is no higher than the constructor's. */
  IntStream first(int count) {
    return Arrays.stream(longestFirst).limit(count);
  }
}
