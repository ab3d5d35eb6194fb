package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.testkit.TraceBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which run gives a value that several have, and how a merge says so. */
class BestSourceTest extends Merges {
  private static final List<String> WITH_LOADS = List.of(INS, LOADS);

  private final TraceBuilder base =
      barriers(List.of(INS), burst(10_000), burst(20_000), burst(30_000));
  private final TraceBuilder odd =
      barriers(WITH_LOADS, burst(10_000, 11), burst(40_000, 12), burst(33_000, 13));
  private final TraceBuilder good =
      barriers(WITH_LOADS, burst(10_000, 21), burst(20_000, 22), burst(60_000, 23));

  @Test
  void confirmedPairBeatsOneThatDiffersAndNearerWorkBeatsFarther() {
    FusedTable oddFirst = fuse(paper(), base, odd, good);
    FusedTable goodFirst = fuse(paper(), base, good, odd);

    assertThat(heads(oddFirst, LOADS)).containsExactly(11, 22, 13);
    assertThat(origins(oddFirst, LOADS, Part.HEAD)).containsExactly("2", "3", "2");
    assertThat(heads(goodFirst, LOADS)).containsExactly(21, 22, 13);
    assertThat(origins(goodFirst, LOADS, Part.HEAD)).containsExactly("2", "2", "3");
  }

  @Test
  void measurementBeatsScaledValue() {
    FusedTable fused = fuse(paper().scale(true), base, odd, good);

    assertThat(origins(fused, LOADS, Part.HEAD)).containsExactly("2", "3", "2 estimate");
    assertThat(origins(stored(fused), LOADS, Part.HEAD)).containsExactly("2", "3", "2 estimate");
  }

  @Test
  void mergedTraceKeepsOriginsThroughAnotherMerge() {
    Run once = stored(fuse(paper(), base, odd, good));
    TraceBuilder more =
        barriers(List.of(INS, STORES), burst(10_000, 1), burst(20_000, 2), burst(30_000, 3));
    Run twice = stored(fuse(paper(), once, read(more)));

    assertThat(heads(twice, LOADS)).containsExactly(11, 22, 13);
    assertThat(origins(twice, LOADS, Part.HEAD)).containsExactly("2", "3", "2");
    assertThat(origins(twice, STORES, Part.HEAD)).containsExactly("4", "4", "4");
    assertThat(origins(twice, INS, Part.HEAD)).containsExactly("1", "1", "1");
  }

  @Test
  void laterEstimateOfEarlierRunsCounterStaysAnEstimate() {
    Run holes = stored(fuse(paper().onlyConfirmed(true), base, good));
    Run filled = stored(fuse(paper().fill(true), holes));

    assertThat(origins(filled, LOADS, Part.HEAD)).containsExactly("2", "2", "2 estimate");
    assertThat(statuses(filled, 2))
        .containsExactly(Status.CONFIRMED, Status.CONFIRMED, Status.ESTIMATED);
  }

  @Test
  void tailsKeepTheirStatusAndOrigin() {
    FusedTable fused =
        fuse(
            paper(),
            polling(List.of(INS), 5000),
            polling(WITH_LOADS, 9000),
            polling(WITH_LOADS, 5000));

    for (Run merge : List.of(fused, stored(fused))) {
      assertThat(values(merge, LOADS, Part.TAIL)).containsExactly(500);
      assertThat(origins(merge, LOADS, Part.HEAD)).containsExactly("2");
      assertThat(origins(merge, LOADS, Part.TAIL)).containsExactly("3");
      assertThat(merge.bursts(FIRST).status(2, 0, Part.TAIL)).isEqualTo(Status.DIFFERS);
      assertThat(merge.bursts(FIRST).status(3, 0, Part.TAIL)).isEqualTo(Status.UNCHECKED);
    }
  }

  @Test
  void withheldPairsAreCountedApartFromBurstsWithNoPair() {
    TraceBuilder shorter = barriers(WITH_LOADS, burst(10_000, 1), burst(40_000, 2));
    FusedTable fused = fuse(Fusion.builder().minMatchPercent(0).onlyConfirmed(true), base, shorter);
    RunSummary run = fused.summary().runs().get(0);

    assertThat(run.withStatus(Status.UNMATCHED).bursts()).isEqualTo(2);
    assertThat(run.withheld().bursts()).isOne();
    assertThat(run.pairedWithoutValues().bursts()).isZero();
    assertThat(IntStream.range(0, 3).filter(burst -> fused.bursts(FIRST).isWithheld(2, burst)))
        .hasSize(1);
  }

  @Test
  void pairsOfRunWithNoCountersHaveNoValues() {
    RunSummary run =
        fuse(paper(), base, barriers(List.of(), burst(), burst(), burst())).summary().runs().get(0);

    assertThat(run.pairedWithoutValues().bursts()).isEqualTo(3);
    assertThat(run.withheld().bursts()).isZero();
  }

  private static TraceBuilder polling(List<String> counters, long waiting) {
    TraceBuilder trace = new TraceBuilder(counters.toArray(String[]::new));
    boolean loads = counters.contains(LOADS);
    trace
        .rank(1)
        .call("MPI_Init")
        .compute(1000, loads ? burst(10_000, 7) : burst(10_000))
        .failedPoll()
        .compute(1000, loads ? burst(waiting, waiting / 10) : burst(waiting))
        .call("MPI_Barrier");
    return trace;
  }
}
