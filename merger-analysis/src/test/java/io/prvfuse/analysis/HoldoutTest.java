package io.prvfuse.analysis;

import static io.prvfuse.analysis.SyntheticRuns.INS;
import static io.prvfuse.analysis.SyntheticRuns.LOADS;
import static io.prvfuse.analysis.SyntheticRuns.MISSES;
import static io.prvfuse.analysis.SyntheticRuns.burst;
import static io.prvfuse.analysis.SyntheticRuns.oneRank;
import static io.prvfuse.analysis.SyntheticRuns.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldoutTest {
  private static final List<String> SET = List.of(INS, LOADS, MISSES);

  @TempDir Path folder;

  @Test
  void burstThatDidOtherWorkIsWrongAndCacheMissesStayOutOfTheSum() {
    Holdout holdout = score(Holdout.builder(), byPosition());

    assertThat(holdout.anchor()).contains(INS);
    assertThat(rows(Holdout.table(Map.of("direct", holdout))))
        .containsExactly(
            "all work counters|direct|90.00|10.00|0.00|98.90|1.10|0.00|5.30",
            "PAPI_LD_INS|direct|90.00|10.00|0.00|98.90|1.10|0.00|5.30",
            "PAPI_L1_DCM|direct|0.00|100.00|0.00|0.00|100.00|0.00|110.00");
  }

  @ParameterizedTest
  @CsvSource({
    "FP_ARITH:SCALAR_DOUBLE,true",
    "MEM_INST_RETIRED:ALL_LOADS,true",
    "RETIRED_SSE_AVX_FLOPS:ANY,true",
    "LD_SPEC,true",
    "PM_LD_CMPL,true",
    "BR_MISP_RETIRED:ALL_BRANCHES,false",
    "MEM_LOAD_RETIRED:L1_HIT,false",
    "CPU_CLK_UNHALTED,false",
    "L1D:REPLACEMENT,false"
  })
  void nativeCountersOfWorkAreScoredTogether(String counter, boolean countsWork) {
    TraceBuilder trace = new TraceBuilder(INS, counter);
    trace.rank(1).call("MPI_Init").compute(1000, 5000, 700).call("MPI_Finalize");
    try (Runs runs =
        Paraver.readAll(
            List.of(trace.write(folder.resolve("a.prv")), trace.write(folder.resolve("b.prv"))))) {
      assertThat(
              Holdout.builder().score(runs, Fusion.withDefaults()::fuse).scores().get(0).counter())
          .isEqualTo(countsWork ? Holdout.ALL_WORK_COUNTERS : counter);
    }
  }

  // The figures in the next two tests are from a Python script that rewrites the base's file
  // without the counters, merges it, and reads the merged trace with a reader of its own.
  @Test
  void agreesWithPythonOnAnIrregularProgram() {
    Holdout.Score score = publishedMethod(ProjectFiles.testdata("lts"), "ops_set", "ops_cyc");

    assertThat(score.work().rightPercent()).isCloseTo(68.93, within(0.005));
  }

  @Test
  void agreesWithPythonOnThreeRunsFromRealHardware() {
    Holdout.Score score =
        publishedMethod(ProjectFiles.reference("traces/repeats/poisson"), "run1", "run2", "run3");

    assertThat(score.work().rightPercent()).isCloseTo(96.60, within(0.005));
    assertThat(score.work().wrongPercent()).isCloseTo(3.40, within(0.005));
    assertThat(score.bursts().wrongPercent()).isCloseTo(1.42, within(0.005));
  }

  @Test
  void onlyConfirmedTurnsWrongIntoMissing() {
    assertThat(score(Holdout.builder(), byPosition().onlyConfirmed(true)).scores().get(0).work())
        .isEqualTo(new Holdout.Shares(90, 0, 10));
  }

  @Test
  void scalingTurnsWrongIntoRight() {
    assertThat(score(Holdout.builder(), byPosition().scale(true)).scores().get(0).work())
        .isEqualTo(new Holdout.Shares(100, 0, 0));
  }

  @Test
  void toleranceAndShortestDurationDecideWhatCounts() {
    assertThat(score(Holdout.builder().tolerancePercent(50), byPosition()).scores().get(0).work())
        .isEqualTo(new Holdout.Shares(100, 0, 0));
    assertThat(score(Holdout.builder().minDurationNs(5000), byPosition()).scores().get(0).work())
        .isEqualTo(new Holdout.Shares(0, 100, 0));
  }

  @Test
  void mergeSeesNothingOfTheBaseButTheAnchor() {
    List<List<String>> seen = new ArrayList<>();
    Function<Runs, FusedTable> spy =
        pair -> {
          seen.add(pair.list().get(0).counters().stream().map(Counter::name).toList());
          return byPosition().build().fuse(pair);
        };
    try (Runs runs = repeats()) {
      Holdout.builder().score(runs, spy);
      Holdout.builder().anchor(LOADS).score(runs, spy);
      Holdout blind = Holdout.builder().noAnchor().score(runs, spy);

      assertThat(seen).containsExactly(List.of(INS), List.of(LOADS), List.of());
      assertThat(blind.scores()).extracting(Holdout.Score::counter).contains(INS);
    }
  }

  @Test
  void anotherBaseWeighsByItsOwnWork() {
    // There the odd burst has 15 of 105 million instructions.
    assertThat(score(Holdout.builder().base(2), byPosition()).scores().get(0).work().wrongPercent())
        .isCloseTo(100.0 * 15 / 105, within(1e-9));
  }

  @Test
  void runsThatShareOnlyTheAnchorAreRefused() {
    try (Runs runs =
        SyntheticRuns.read(
            folder,
            oneRank(List.of(INS, LOADS), burst(9, 9, 9)),
            oneRank(List.of(INS, MISSES), burst(9, 9, 9)))) {
      assertThatThrownBy(() -> Holdout.builder().score(runs, byPosition().build()::fuse))
          .isInstanceOf(PrvfuseException.class)
          .hasMessageContaining("nothing to hide");
      assertThatThrownBy(
              () -> Holdout.builder().anchor(LOADS).score(runs, byPosition().build()::fuse))
          .hasMessageContaining("run2.prv: this run has no counter PAPI_LD_INS");
    }
  }

  private static Holdout.Score publishedMethod(Path traces, String... names) {
    Fusion paper = Fusion.builder().strategy(Strategy.PAPER).build();
    try (Runs runs =
        Paraver.readAll(Stream.of(names).map(name -> traces.resolve(name + ".prv.gz")).toList())) {
      return Holdout.builder().score(runs, paper::fuse).scores().get(0);
    }
  }

  private static Fusion.Builder byPosition() {
    return Fusion.builder().strategy(Strategy.DIRECT);
  }

  private Holdout score(Holdout.Builder builder, Fusion.Builder fusion) {
    try (Runs runs = repeats()) {
      return builder.score(runs, fusion.build()::fuse);
    }
  }

  /** Of 91 bursts, one has a tenth of the work, and half as much again in the second run. */
  private Runs repeats() {
    long[][] first = new long[91][];
    long[][] second = new long[91][];
    Arrays.fill(first, burst(1000, 1_000_000, 300_000, 10_000));
    Arrays.fill(second, burst(1000, 1_000_000, 301_000, 20_000));
    first[30] = burst(10_000, 10_000_000, 3_000_000, 100_000);
    second[30] = burst(15_000, 15_000_000, 4_500_000, 300_000);
    return SyntheticRuns.read(folder, oneRank(SET, first), oneRank(SET, second));
  }
}
