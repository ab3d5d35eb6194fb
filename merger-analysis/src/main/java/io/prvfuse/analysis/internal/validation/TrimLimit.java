package io.prvfuse.analysis.internal.validation;

import java.util.Arrays;

/**
 * Finds the value above which a share of a stream lies, in two passes and fixed memory. Floats that
 * are not negative sort as their bits do, so the first pass settles the limit's upper 16 bits by
 * counting, and the second pass the lower 16.
 */
final class TrimLimit {
  static final int PASSES = 2;

  private static final int HALF = 16;

  private final double percent;
  private final long[] counts = new long[1 << HALF];
  private boolean firstPass = true;
  private long mayDrop;
  private int bits;

  TrimLimit(double percent) {
    this.percent = percent;
  }

  void add(float[] values) {
    for (float value : values) {
      int own = Float.floatToIntBits(value);
      if (firstPass) {
        counts[own >>> HALF]++;
      } else if (own >>> HALF == bits) {
        counts[own & (counts.length - 1)]++;
      }
    }
  }

  void endPass() {
    if (firstPass) {
      mayDrop = (long) ((double) Arrays.stream(counts).sum() * percent / 100);
    }
    int bucket = counts.length - 1;
    while (bucket > 0 && counts[bucket] <= mayDrop) {
      mayDrop -= counts[bucket--];
    }
    bits = bits << HALF | bucket;
    firstPass = false;
    Arrays.fill(counts, 0);
  }

  /** After both passes: the lowest value such that no more than the share lies above it. */
  float limit() {
    return Float.intBitsToFloat(bits);
  }
}
