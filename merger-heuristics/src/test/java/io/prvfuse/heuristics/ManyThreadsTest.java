package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Amount;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.testkit.TraceBuilder;
import org.junit.jupiter.api.Test;

class ManyThreadsTest extends Merges {
  private static final int RANKS = 20_001;

  private static TraceBuilder run(String counter, int oddRank) {
    TraceBuilder trace = new TraceBuilder(INS, counter);
    for (int rank = 1; rank <= RANKS; rank++) {
      trace
          .rank(rank)
          .call("MPI_Init")
          .compute(1000, rank == oddRank ? 90_000 : 50_000, 7)
          .call("MPI_Finalize");
    }
    return trace;
  }

  @Test
  void threadsThatShareATallyAreEachCountedOnce() {
    RunSummary summary =
        fuse(Fusion.builder(), run(LOADS, 0), run(STORES, 2)).summary().runs().get(0);
    assertThat(summary.total()).isEqualTo(new Amount(RANKS, 1000L * RANKS));
    assertThat(summary.withStatus(Status.DIFFERS)).isEqualTo(new Amount(1, 1000));
    assertThat(summary.withStatus(Status.UNMATCHED)).isEqualTo(Amount.ZERO);
  }
}
