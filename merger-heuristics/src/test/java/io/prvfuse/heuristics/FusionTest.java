package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Amount;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FusionTest extends Merges {
  private static final List<String> WITH_LOADS = List.of(INS, LOADS);
  private static final List<String> WITH_FLOPS = List.of(INS, FLOPS);

  @Test
  void sharedCounterIsTheBasesAndIsNeverAddedUp() {
    FusedTable fused =
        fuse(
            paper().base(2),
            barriers(WITH_LOADS, burst(1_000_001, 11)),
            barriers(WITH_FLOPS, burst(1_000_002, 22)),
            barriers(WITH_LOADS, burst(1_000_003, 33)));
    assertThat(names(fused)).containsExactly(INS, FLOPS, LOADS);
    assertThat(heads(fused, INS)).containsExactly(1_000_002);
    assertThat(heads(fused, LOADS)).containsExactly(11);
    assertThat(fused.otherRuns()).containsExactly(1, 3);
    assertThat(fused.summary().runs().stream().map(RunSummary::addedCounters))
        .containsExactly(List.of(LOADS), List.of());
    assertThat(IntStream.range(0, 3).map(counter -> fused.bursts(FIRST).origin(counter, 0)))
        .containsExactly(2, 2, 1);
  }

  @Test
  void duplicatesAreKeptUnderTheirRunsNumber() {
    FusedTable fused =
        fuse(
            paper().keepDuplicates(true),
            barriers(WITH_LOADS, burst(1_000_001, 11)),
            barriers(WITH_FLOPS, burst(1_000_002, 22)),
            barriers(WITH_FLOPS, burst(1_000_003, 33)));
    assertThat(names(fused))
        .containsExactly(INS, LOADS, FLOPS, INS + "@2", INS + "@3", FLOPS + "@3");
    assertThat(heads(fused, INS + "@2")).containsExactly(1_000_002);
    assertThat(heads(fused, FLOPS + "@3")).containsExactly(33);
  }

  @Test
  void runsFillEachOthersHolesAndTheBaseStaysAsItWas() {
    FusedTable fused =
        fuse(
            paper(),
            barriers(WITH_LOADS, burst(9000, 1), burst(9000, -1), burst(9000, -1), burst(9000, -1)),
            barriers(WITH_LOADS, burst(9000, 2), burst(9000, 2), burst(9000, -1), burst(9000, -1)),
            barriers(WITH_LOADS, burst(9000, 3), burst(9000, 3), burst(9000, 3), burst(9000, -1)));
    FusedBursts bursts = fused.bursts(FIRST);
    int loads = fused.counterIndex(LOADS);
    assertThat(heads(fused, LOADS)).containsExactly(1, 2, 3, MISSING);
    assertThat(IntStream.range(0, 4).map(burst -> bursts.origin(loads, burst)))
        .containsExactly(1, 2, 3, 0);
    assertThat(bursts.base().count(loads, 1, Part.HEAD)).isEqualTo(MISSING);
  }

  @Test
  void headGoesToHeadAndTailToTail() {
    FusedTable fused =
        fuse(paper().noAnchor(), polling(LOADS, 10, true, false), polling(FLOPS, 20, true, true));
    assertThat(heads(fused, FLOPS)).containsExactly(20, 20);
    assertThat(values(fused, FLOPS, Part.TAIL)).containsExactly(21, MISSING);
    assertThat(fused.bursts(FIRST).tailStatus(2, 0)).isEqualTo(Status.UNCHECKED);
    assertThat(fused.bursts(FIRST).tailStatus(2, 1)).isEqualTo(Status.UNMATCHED);
  }

  @Test
  void tailThatTheOtherRunLacksStaysMissing() {
    FusedTable fused = fuse(paper(), polling(LOADS, 10, true), polling(FLOPS, 20, false));
    assertThat(heads(fused, FLOPS)).containsExactly(20);
    assertThat(values(fused, FLOPS, Part.TAIL)).containsExactly(MISSING);
  }

  @Test
  void sampledBaseGetsTheTotalSpreadByTheAnchor() {
    TraceBuilder base = new TraceBuilder(INS);
    base.rank(1).call("MPI_Init").compute(900, 1000).compute(100, 3000).call("MPI_Barrier");
    TraceBuilder other = barriers(WITH_FLOPS, burst(4000, 101));
    assertThat(pieces(fuse(paper(), base, other), FLOPS)).containsExactly(25, 76);
    assertThat(pieces(fuse(paper().noAnchor(), base, other), FLOPS)).containsExactly(91, 10);
  }

  @Test
  void pairWithNoValuesIsUnmatched() {
    FusedTable fused =
        fuse(
            paper(),
            barriers(List.of(LOADS), burst(1), burst(1)),
            barriers(List.of(FLOPS), burst(5), burst(-1)));
    assertThat(statuses(fused, 2)).containsExactly(Status.UNCHECKED, Status.UNMATCHED);
    assertThat(fused.summary().runs().get(0).withStatus(Status.UNMATCHED))
        .isEqualTo(new Amount(1, 1000));
  }

  @Test
  void fillEstimatesOneRunsHolesFromBurstsAtTheSamePlace() {
    TraceBuilder trace = new TraceBuilder(INS, LOADS);
    RankBuilder rank = trace.rank(1).call("MPI_Barrier", "solve");
    rank.compute(1000, 1000, 300).call("MPI_Barrier", "solve");
    rank.compute(1000, 5000, -1).call("MPI_Barrier", "solve");
    rank.compute(1000, 1000, -1).call("MPI_Barrier", "output");
    FusedTable fused = fuse(paper().fill(true), trace);
    assertThat(heads(fused, LOADS)).containsExactly(300, 1500, MISSING);
    assertThat(statuses(fused, 1))
        .containsExactly(Status.CONFIRMED, Status.ESTIMATED, Status.CONFIRMED);
    assertThat(fused.bursts(FIRST).isEstimate(fused.counterIndex(LOADS), 1)).isTrue();
    assertThat(fused.bursts(FIRST).isEstimate(fused.counterIndex(INS), 1)).isFalse();
    assertThat(fused.provenance().orElseThrow().statusRuns()).containsExactly(1);
  }

  @Test
  void fillLearnsFromOtherRanksAlsoWhereThereIsNoAnchor() {
    TraceBuilder trace = new TraceBuilder(LOADS);
    trace.rank(1).call("MPI_Init").compute(3000, -1).call("MPI_Barrier");
    trace.rank(2).call("MPI_Init").compute(1000, 70).call("MPI_Barrier");
    assertThat(heads(fuse(paper().fill(true), trace), LOADS)).containsExactly(70);
  }

  @Test
  void fillMarksTheRunThatShouldHaveGivenTheValue() {
    FusedTable fused =
        fuse(
            paper().fill(true),
            barriers(WITH_LOADS, burst(1000, 1), burst(1000, 1), burst(2000, 1)),
            barriers(WITH_FLOPS, burst(1000, 9), burst(1000, 40)));
    assertThat(heads(fused, FLOPS)).containsExactly(9, 40, 80);
    assertThat(statuses(fused, 2).get(2)).isEqualTo(Status.ESTIMATED);
    RunSummary summary = fused.summary().runs().get(0);
    assertThat(summary.withStatus(Status.ESTIMATED)).isEqualTo(new Amount(1, 1000));
    assertThat(summary.withStatus(Status.UNMATCHED)).isEqualTo(Amount.ZERO);
  }

  @Test
  void summaryCountsBothSidesAndSaysWhereTheRunsPart() {
    TraceBuilder base = barriers(WITH_LOADS, burst(1000, 1));
    base.rank(1).compute(300, 1000, 1).call("MPI_Comm_dup", "checkpoint");
    base.rank(1).compute(500, 1000, 1).call("MPI_Finalize");
    TraceBuilder other = barriers(WITH_FLOPS, burst(1000, 1));
    other.rank(1).compute(700, 1000, 1).call("MPI_Finalize");
    FusedTable fused = fuse(paper(), base, other);
    RunSummary run = fused.summary().runs().get(0);
    assertThat(fused.summary().total()).isEqualTo(new Amount(3, 1800));
    assertThat(run.total()).isEqualTo(new Amount(2, 1700));
    assertThat(run.pairedInBase(Stage.PATTERN)).isEqualTo(new Amount(1, 1000));
    assertThat(run.pairedInRun(Stage.PATTERN)).isEqualTo(new Amount(1, 1000));
    assertThat(run.divergences().stream().map(place -> place.next().call()))
        .containsExactly("MPI_Finalize", "MPI_Comm_dup");
    assertThat(run.divergences().get(1).unmatched()).isEqualTo(new Amount(1, 300));
    assertThat(run.divergences().get(1).firstNs()).isEqualTo(1200);
    assertThat(IntStream.range(0, 2).filter(fused.pairedIn(2, FIRST))).containsExactly(0);
  }

  @Test
  void missingAnchorIsSaidOnceAndUnfusedCountersAreNamed() {
    FusedTable fused =
        fuse(
            paper().onlyConfirmed(true),
            barriers(List.of(LOADS), burst(1)),
            barriers(List.of(FLOPS), burst(2)),
            barriers(List.of(STORES), burst(3)));
    assertThat(fused.summary().unfusedCounters()).containsExactly(FLOPS, STORES);
    assertThat(fused.summary().warnings()).filteredOn(text -> text.contains(INS)).hasSize(1);
  }

  @Test
  void provenanceSpellsTheOptionsAsTyped() {
    Fusion.Builder options =
        paper().base(2).weights(0.5, 0.25, 0.25).anchor(INS).scale(true).ranks(new RankRange(1, 4));
    Provenance provenance =
        fuse(options, barriers(WITH_LOADS, burst(1, 1)), barriers(WITH_FLOPS, burst(1, 1)))
            .provenance()
            .orElseThrow();
    assertThat(provenance)
        .isEqualTo(
            new Provenance(
                2,
                List.of(
                    new Provenance.Input(1, "run1.prv", WITH_LOADS),
                    new Provenance.Input(2, "run2.prv", WITH_FLOPS)),
                List.of(1),
                "--base 2 --strategy paper --weights 0.5,0.25,0.25 --anchor PAPI_TOT_INS --scale"
                    + " --min-match 0 --ranks 1-4"));
  }

  private static long[] pieces(Run run, String counter) {
    Pieces pieces = run.bursts(FIRST).pieces();
    return IntStream.range(0, pieces.size())
        .mapToLong(piece -> pieces.count(run.counterIndex(counter), piece))
        .toArray();
  }

  /** Each head counts the value, and each tail one more. */
  private static TraceBuilder polling(String counter, long value, boolean... tails) {
    TraceBuilder trace = new TraceBuilder(INS, counter);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (boolean tail : tails) {
      rank.compute(1000, 50_000, value);
      if (tail) {
        rank.failedPoll().compute(500, 1000 * value, value + 1);
      }
      rank.call("MPI_Test");
    }
    return trace;
  }
}
