package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the anchor's verdicts do to values and statuses, also when a merge is merged again. */
class VerdictsTest extends Merges {
  private static final int BURSTS = 40;
  private static final int ODD = 17;

  /** Bursts of growing work that count a value each. One may do twice its work. */
  private Run run(String counter, long value, boolean oddOneOut) {
    long[][] bursts = new long[BURSTS][];
    Arrays.setAll(
        bursts, i -> burst((oddOneOut && i == ODD ? 2 : 1) * (1_000_000L + 50_000 * i), value));
    return read(barriers(List.of(INS, counter), bursts));
  }

  private static List<Status> confirmedBut(Status odd) {
    return IntStream.range(0, BURSTS).mapToObj(i -> i == ODD ? odd : Status.CONFIRMED).toList();
  }

  @Test
  void otherWorkIsFusedAndMarked() {
    FusedTable fused = fuse(paper(), run(LOADS, 10, false), run(FLOPS, 80, true));
    assertThat(statuses(fused, 2)).isEqualTo(confirmedBut(Status.DIFFERS));
    assertThat(heads(fused, FLOPS)).containsOnly(80);
    assertThat(fused.summary().warnings()).isEmpty();
  }

  @Test
  void onlyConfirmedWithholdsItButKeepsThePair() {
    FusedTable fused =
        fuse(paper().onlyConfirmed(true), run(LOADS, 10, false), run(FLOPS, 80, true));
    assertThat(statuses(fused, 2)).isEqualTo(confirmedBut(Status.UNMATCHED));
    assertThat(heads(fused, FLOPS)[ODD]).isEqualTo(MISSING);
    assertThat(fused.bursts(FIRST).pairing(2).verdict(ODD)).isEqualTo(Status.DIFFERS);
  }

  @Test
  void scaleEstimatesItAndLeavesCopiesAsMeasured() {
    Run other = run(FLOPS, 80, true);
    FusedTable fused = fuse(paper().scale(true).keepDuplicates(true), run(LOADS, 10, false), other);
    assertThat(statuses(fused, 2)).isEqualTo(confirmedBut(Status.ESTIMATED));
    // The other bursts show that the flops do not grow with the work, so they are not halved.
    assertThat(heads(fused, FLOPS)[ODD]).isEqualTo(80);
    assertThat(heads(fused, INS + "@2")).isEqualTo(heads(other, INS));
    assertThat(
            IntStream.range(0, 4).filter(counter -> fused.bursts(FIRST).isEstimate(counter, ODD)))
        .containsExactly(fused.counterIndex(FLOPS));
  }

  @Test
  void tailIsNeverConfirmedAndDiffersWhereItsAnchorDoes() {
    FusedBursts bursts = fuse(paper(), waiting(LOADS, 4000), waiting(FLOPS, 9000)).bursts(FIRST);
    assertThat(bursts.status(2, ODD)).isEqualTo(Status.CONFIRMED);
    assertThat(bursts.tailStatus(2, ODD)).isEqualTo(Status.DIFFERS);
    assertThat(bursts.tailStatus(2, 0)).isEqualTo(Status.UNCHECKED);
  }

  @Test
  void mergedBaseKeepsItsNumbersAndStatuses() {
    FusedTable first =
        fuse(paper().base(2).scale(true), run(FLOPS, 80, true), run(LOADS, 10, false));
    FusedTable again = fuse(paper().base(2), run(STORES, 5, false), writtenAndRead(first));
    assertThat(again.summary().baseRun()).isEqualTo(2);
    assertThat(again.otherRuns()).containsExactly(3);
    assertThat(again.provenance().orElseThrow().statusRuns()).containsExactly(1, 3);
    assertThat(statuses(again, 1)).isEqualTo(confirmedBut(Status.ESTIMATED));
    assertThat(heads(again, STORES)).containsOnly(5);
    assertThat(again.bursts(FIRST).origin(again.counterIndex(FLOPS), ODD)).isEqualTo(1);
    assertThat(again.bursts(FIRST).isEstimate(again.counterIndex(FLOPS), ODD)).isTrue();
  }

  @Test
  void mergeAsAnotherRunPassesOnItsDoubts() {
    Run merged =
        writtenAndRead(
            fuse(paper().keepDuplicates(true), run(LOADS, 10, false), run(FLOPS, 80, true)));
    Run base = run(STORES, 5, false);
    FusedTable again = fuse(paper(), base, merged);
    assertThat(names(again)).containsExactlyInAnyOrder(INS, STORES, LOADS, FLOPS);
    assertThat(again.summary().unfusedCounters()).containsExactly(INS + "@2");
    assertThat(statuses(again, 2)).isEqualTo(confirmedBut(Status.DIFFERS));
    assertThat(heads(fuse(paper().onlyConfirmed(true), base, merged), FLOPS)[ODD])
        .isEqualTo(MISSING);
  }

  @Test
  void longBurstOfLittleWorkDoesNotMakeTheWholeRunSuspect() {
    RunSummary run =
        fuse(paper(), endingInSleep(20_000), endingInSleep(90_000)).summary().runs().get(0);
    assertThat(run.withStatus(Status.DIFFERS).percentOfTime(run.total())).isGreaterThan(90);
    assertThat(run.doesOtherWork()).isFalse();
  }

  @Test
  void sameCallsWithOtherWorkGiveAWarning() {
    Run base = read(ProjectFiles.reference("traces/public/cesga-prime/prime_v0.prv.gz"));
    Run other = read(ProjectFiles.reference("traces/public/cesga-prime/prime_v2.prv.gz"));
    MergeSummary summary = fuse(Fusion.builder(), base, other).summary();
    assertThat(summary.runs().get(0).doesOtherWork()).isTrue();
    assertThat(summary.warnings()).anyMatch(text -> text.contains("OTHER WORK"));
  }

  private static TraceBuilder waiting(String counter, long oddTail) {
    TraceBuilder trace = new TraceBuilder(INS, counter);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (int i = 0; i < BURSTS; i++) {
      rank.compute(1000, 1_000_000L + 50_000 * i, 1).failedPoll();
      rank.compute(500, i == ODD ? oddTail : 4000, 1).call("MPI_Test");
    }
    return trace;
  }

  private static TraceBuilder endingInSleep(long instructions) {
    TraceBuilder trace = waiting(LOADS, 4000);
    trace.rank(1).compute(1_000_000, instructions, 1).call("MPI_Finalize");
    return trace;
  }

  private Run writtenAndRead(FusedTable fused) {
    Path trace = folder.resolve("merged.prv");
    Paraver.write(fused, trace);
    return read(trace);
  }
}
