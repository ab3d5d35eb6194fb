package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.BurstTable;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** The distribution of a column, from a bounded sample that is the same on every run. */
final class Quantiles {
  private static final int SAMPLE = 512;

  private final long[] sorted;

  private Quantiles(long[] sorted) {
    this.sorted = sorted;
  }

  /** Missing values are left out. */
  static Quantiles of(int size, IntToLongFunction column) {
    long[] values = new long[SAMPLE];
    int count = 0;
    for (int index : sample(size)) {
      values[count] = column.applyAsLong(index);
      count += values[count] == BurstTable.MISSING ? 0 : 1;
    }
    // The JDK's sort is so large that compiling it takes longer than all these sorts.
    LongArrays.quickSort(values, 0, count);
    return new Quantiles(Arrays.copyOf(values, count));
  }

  /** Indexes spread over a column. An even stride could hit the same burst of every iteration. */
  static int[] sample(int size) {
    int stride = size / SAMPLE + 1;
    int[] indexes = new int[size / stride];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = i * stride + Math.floorMod(HashCommon.mix(i), stride);
    }
    return indexes;
  }

  int count() {
    return sorted.length;
  }

  /** The value that a share of the others lie below; 0 if there are none. */
  long at(double share) {
    return sorted.length == 0 ? 0 : sorted[(int) (share * sorted.length)];
  }
}
