package io.prvfuse.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Made-up runs whose bursts are of known kinds, with the noise of real counters. */
public final class MadeUpPhases {
  private static final int RANKS = 2;
  private static final int BURSTS_OF_A_RANK = 300;
  private static final double CYCLES_PER_NS = 2;

  private MadeUpPhases() {}

  /** A kind of work: its least and most instructions, its IPC, and its events per instruction. */
  public record Kind(double least, double most, double ipc, double flops, double misses) {}

  /** The kind of each burst, rank by rank, and two runs: one counts misses and one flops. */
  public record Recorded(List<Integer> kinds, TraceBuilder withMisses, TraceBuilder withFlops) {}

  /** Each burst is of a random kind, and ends in one of two calls that say nothing of it. */
  public static Recorded record(long seed, List<Kind> kinds) {
    Random dice = new Random(seed);
    Recorded runs =
        new Recorded(
            new ArrayList<>(),
            new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC", "PAPI_L2_DCM"),
            new TraceBuilder("PAPI_TOT_INS", "PAPI_DP_OPS"));
    for (int task = 1; task <= RANKS; task++) {
      RankBuilder first = runs.withMisses().rank(task).call("MPI_Init");
      RankBuilder second = runs.withFlops().rank(task).call("MPI_Init");
      for (int burst = 0; burst < BURSTS_OF_A_RANK; burst++) {
        int number = dice.nextInt(kinds.size());
        runs.kinds().add(number);
        Kind kind = kinds.get(number);
        long size = Math.round(dice.nextDouble(kind.least(), kind.most()));
        long cycles = (long) ((double) size / kind.ipc() * dice.nextGaussian(1, 0.03));
        long ns = (long) ((double) cycles / CYCLES_PER_NS);
        String call = dice.nextBoolean() ? "MPI_Wait" : "MPI_Waitall";
        first
            .compute(
                ns,
                size,
                cycles,
                (long) ((double) size * kind.misses() * dice.nextGaussian(1, 0.1)))
            .call(call);
        second
            .compute(ns, size, (long) ((double) size * kind.flops() * dice.nextGaussian(1, 0.01)))
            .call(call);
      }
    }
    return runs;
  }
}
