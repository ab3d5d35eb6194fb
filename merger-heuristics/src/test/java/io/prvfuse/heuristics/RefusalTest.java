package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.testkit.TraceBuilder;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest extends Merges {
  private static TraceBuilder oneBurst(String... counters) {
    return barriers(List.of(counters), new long[counters.length]);
  }

  @Test
  void otherRankCountsNameBothRuns() {
    TraceBuilder two = oneBurst(INS);
    two.rank(2).call("MPI_Init");
    assertThatThrownBy(() -> fuse(paper(), oneBurst(INS), two))
        .isExactlyInstanceOf(PrvfuseException.class)
        .hasMessageContainingAll("run2.prv: this run has 2 ranks", "run1.prv has 1.");
  }

  @Test
  void anchorMustBeInEveryRun() {
    assertThatThrownBy(() -> fuse(paper().anchor(LOADS), oneBurst(INS, LOADS), oneBurst(INS)))
        .hasMessageContainingAll(
            "run2.prv", "no counter PAPI_LD_INS", "anchor from: PAPI_TOT_INS, none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PAPI_TOT_CYC", "PAPI_L2_DCM", "RESOURCE_STALLS:ANY", "LLC_MISSES"})
  void counterThatDoesNotRepeatIsNoAnchor(String counter) {
    assertThatThrownBy(() -> fuse(paper().anchor(counter), oneBurst(counter), oneBurst(counter)))
        .hasMessageContaining(counter + " cannot be the anchor");
  }

  @Test
  void runsBaseAndRanksMustExist() {
    Run a = read(oneBurst(INS));
    Run b = read(oneBurst(INS));
    assertThatThrownBy(() -> fuse(paper().base(3), a, b)).hasMessageContaining("no run 3");
    assertThatThrownBy(() -> fuse(paper().ranks(new RankRange(2, 3)), a, b))
        .hasMessageContaining("within 1-1");
  }

  @Test
  void builderRefusesValuesOutOfRange() {
    List<Consumer<Fusion.Builder>> mistakes =
        List.of(
            builder -> builder.base(0),
            builder -> builder.weights(0, 0, 0),
            builder -> builder.weights(1, -0.5, 0.5),
            builder -> builder.threshold(Double.NaN),
            builder -> builder.minMatchPercent(101),
            builder -> builder.anchor(" "));
    for (Consumer<Fusion.Builder> mistake : mistakes) {
      assertThatThrownBy(() -> mistake.accept(Fusion.builder()))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void poorMatchSaysWhereTheRunsPart() {
    TraceBuilder base = oneBurst(INS);
    base.rank(1).compute(3000, 1).call("MPI_Bcast", "spread");
    TraceBuilder other = oneBurst(INS);
    other.rank(1).compute(9000, 1).call("MPI_Reduce", "gather");
    assertThatThrownBy(() -> fuse(paper().minMatchPercent(50), base, other))
        .isInstanceOf(PoorMatchException.class)
        .hasMessageContainingAll(
            "only 25.0 %", "run 1 calls MPI_Bcast in spread", "run 2 calls MPI_Reduce in gather");
  }

  @Test
  void longerRunMatchesOnThePartInCommon() {
    Run brief = read(oneBurst(INS));
    Run lengthy = read(barriers(List.of(INS), burst(0), burst(0), burst(0)));
    assertThat(heads(fuse(paper().minMatchPercent(100), lengthy, brief), INS)).hasSize(3);
    assertThat(heads(fuse(paper().minMatchPercent(100), brief, lengthy), INS)).hasSize(1);
  }
}
