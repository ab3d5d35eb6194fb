package io.prvfuse.heuristics.internal.heads;

import io.prvfuse.api.BurstTable;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** The distribution of a column, from a bounded sample that is the same on every run. */
public final class Quantiles {
  private final long[] sorted;

  private Quantiles(long[] sorted) {
    this.sorted = sorted;
  }

  /** Missing values are left out. */
  public static Quantiles of(long[] column) {
    int size = column.length;
    long[] values = new long[Math.min(size, Tuning.SAMPLE)];
    int count = 0;
    for (int index : sample(size, Tuning.SAMPLE)) {
      values[count] = column[index];
      count += values[count] == BurstTable.MISSING ? 0 : 1;
    }
    // The JDK's sort is so large that compiling it takes longer than all these sorts.
    LongArrays.quickSort(values, 0, count);
    return new Quantiles(Arrays.copyOf(values, count));
  }

  /** Indexes spread over a column. An even stride could hit the same burst of every iteration. */
  public static int[] sample(int size, int most) {
    int stride = Math.max(0, size - 1) / most + 1;
    int[] indexes = new int[size / stride];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = i * stride + Math.floorMod(HashCommon.mix(i), stride);
    }
    return indexes;
  }

  /** Some of the values, spread over all. */
  public static int[] sample(int[] values, int most) {
    int[] sample = sample(values.length, most);
    Arrays.setAll(sample, i -> values[sample[i]]);
    return sample;
  }

  /** The value that a share of the others lie below; 0 if there are none. It sorts the values. */
  public static double at(DoubleArrayList values, double share) {
    DoubleArrays.quickSort(values.elements(), 0, values.size());
    return values.isEmpty() ? 0 : values.getDouble((int) (share * values.size()));
  }

  /** The value that a share of the others lie below; 0 if there are none. */
  public long at(double share) {
    return sorted.length == 0 ? 0 : sorted[(int) (share * sorted.length)];
  }

  /**
   * How widely the values would be spread if all lay as densely as they do near this one. With too
   * few values to tell, it is taken to be unlike all others.
   */
  public double spreadNear(long value) {
    if (sorted.length < Tuning.FEWEST_SAMPLES) {
      return (double) value / 2;
    }
    int nearest = Math.min(sorted.length / 2 + 1, Tuning.NEAREST_VALUES);
    int at = Arrays.binarySearch(sorted, value);
    int above = at < 0 ? -at - 1 : at;
    int below = above - 1;
    long distance = 0;
    for (int taken = 0; taken < nearest; taken++) {
      boolean up =
          below < 0 || (above < sorted.length && sorted[above] - value <= value - sorted[below]);
      distance = up ? sorted[above++] - value : value - sorted[below--];
    }
    return (double) distance * sorted.length / nearest;
  }

  public int count() {
    return sorted.length;
  }
}
