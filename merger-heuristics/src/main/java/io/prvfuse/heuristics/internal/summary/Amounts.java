package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sums of bursts and their time, in numbered slots. */
public final class Amounts {
  private final long[] sums;

  Amounts(int slots) {
    sums = new long[2 * slots];
  }

  public static Amount of(BurstColumns bursts) {
    return new Amount(bursts.size, Arrays.stream(ThreadColumns.computeNs(bursts)).sum());
  }

  void addBurst(int slot, long computeNs) {
    sums[2 * slot]++;
    sums[2 * slot + 1] += computeNs;
  }

  void addAll(Amounts more) {
    Arrays.setAll(sums, i -> sums[i] + more.sums[i]);
  }

  Amount get(int slot) {
    return new Amount(sums[2 * slot], sums[2 * slot + 1]);
  }

  Amount total() {
    return IntStream.range(0, sums.length / 2)
        .mapToObj(this::get)
        .reduce(Amount.ZERO, Amount::plus);
  }
}
