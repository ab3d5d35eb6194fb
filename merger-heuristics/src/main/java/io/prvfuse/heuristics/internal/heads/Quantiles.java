package io.prvfuse.heuristics.internal.heads;

import io.prvfuse.api.BurstTable;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** The distribution of a column, from a bounded sample that is the same on every run. */
public final class Quantiles {
  /** Most are asked for a few quantiles only, so they are sorted when that is first needed. */
  private final long[] values;

  private boolean isSorted;

  private Quantiles(long[] values) {
    this.values = values;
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

  /**
   * As {@link #at(double)}, for values that are not negative, and so are ordered like their bits.
   */
  public static double at(DoubleArrayList values, double share) {
    long[] bits = new long[values.size()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = Double.doubleToRawLongBits(values.getDouble(i));
    }
    return Double.longBitsToDouble(new Quantiles(bits).at(share));
  }

  /** The value that a share of the others lie below, by quickselect; 0 if there are none. */
  public long at(double share) {
    int rank = (int) (share * values.length);
    int from = 0;
    int end = values.length;
    isSorted = false;
    while (from <= rank && from < end) {
      long pivot = values[(from + end) / 2];
      int below = moveForward(from, end, pivot);
      if (rank < below) {
        end = below;
      } else {
        from = moveForward(below, end, pivot + 1);
      }
    }
    return values.length == 0 ? 0 : values[rank];
  }

  /** Moves a range's values under a limit to its front, with no branch, and gives their end. */
  private int moveForward(int from, int end, long limit) {
    int next = from;
    for (int i = from; i < end; i++) {
      long value = values[i];
      values[i] = values[next];
      values[next] = value;
      next += (int) ((value - limit) >>> 63);
    }
    return next;
  }

  /**
   * How widely the values would be spread if all lay as densely as they do near this one. With too
   * few values to tell, it is taken to be unlike all others.
   */
  public double spreadNear(long value) {
    long[] sorted = sorted();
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
    return values.length;
  }

  private long[] sorted() {
    if (!isSorted) {
      // The JDK's sort is so large that compiling it takes longer than all these sorts.
      LongArrays.quickSort(values);
      isSorted = true;
    }
    return values;
  }
}
