package io.prvfuse.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.Run;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import io.prvfuse.testkit.Traces;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EfficiencyTest {
  @TempDir Path folder;

  @Test
  void waitingAndTheStartAreNoComputeTime() {
    TraceBuilder trace = new TraceBuilder(SyntheticRuns.INS);
    trace.rank(1).compute(90_000, 1).call("MPI_Init").compute(8000, 1).call("MPI_Barrier");
    trace
        .rank(2)
        .compute(90_000, 1)
        .call("MPI_Init")
        .compute(2000, 1)
        .failedPoll()
        .compute(8000, 1)
        .call("MPI_Barrier");

    Efficiency efficiency = of(trace.write(folder.resolve("run.prv")));

    assertThat(efficiency.loadBalance()).isEqualTo(5 / 8.0);
    assertThat(efficiency.communication()).isEqualTo(0.8);
    assertThat(efficiency.parallel()).isEqualTo(0.5);
  }

  @Test
  void lostTimeIsThatOfTheBusiestRankInTheWindow() {
    TraceBuilder trace = new TraceBuilder(SyntheticRuns.INS);
    trace
        .rank(1)
        .call("MPI_Init")
        .compute(50, 1)
        .call("MPI_Bcast")
        .compute(50, 1)
        .call("MPI_Finalize");
    RankBuilder busiest =
        trace.rank(2).call("MPI_Init").compute(1000, 1).call("MPI_Wait").compute(1000, 1);
    busiest.failedPoll().compute(700, 1).call("MPI_Wait").compute(1000, 1).call("MPI_Finalize");

    try (Run run = Paraver.read(trace.write(folder.resolve("run.prv")))) {
      assertThat(Efficiency.of(run).lostNs())
          .containsExactly(Map.entry("failed polls", 700L), Map.entry("MPI_Wait", 200L));
      Efficiency second = Efficiency.of(run, new TimeWindow(1200, 3000));
      assertThat(second.elapsedNs()).isEqualTo(1700);
      assertThat(second.lostNs()).containsOnlyKeys("failed polls");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pop-tracing-off, 1.00, 0.99",
    "pop-burst-mode, 1.00, 0.99",
    "thread-imbalance, 0.325, 0.325"
  })
  void untracedAndUnrecordedTimeIsNotLost(String name, double loadBalance, double parallel) {
    Efficiency efficiency = of(ProjectFiles.testdata("cases/" + name + "/a.prv"));

    assertThat(efficiency.loadBalance()).isCloseTo(loadBalance, within(0.005));
    assertThat(efficiency.parallel()).isCloseTo(parallel, within(0.005));
  }

  @Test
  void metricsBalanceTheThreadsToo() {
    try (Run run = Paraver.read(ProjectFiles.testdata("cases/thread-imbalance/a.prv"))) {
      assertThat(Metrics.of(run).byRegion().total().loadBalance()).isCloseTo(0.325, within(1e-9));
    }
  }

  @Test
  void aHybridRunsEfficiencyIsSplitIntoMpiAndOpenMp() {
    // The master is outside MPI for 50 of 60 ns, and its worker computes for 10.
    String worker = "1:1:1:1:2:10:20:1\n";
    String trace =
        Traces.HEADER.replace("1(1:1)", "1(2:1)")
            + Traces.TWO_BURSTS.replace("1:1:1:1:1:10:30:1\n", "1:1:1:1:1:10:30:1\n" + worker);
    Efficiency efficiency = of(Traces.write(folder, "hybrid", trace, Traces.LABELS));

    assertThat(efficiency.mpiParallel()).isCloseTo(50 / 60.0, within(1e-9));
    assertThat(efficiency.openMpParallel()).isCloseTo(0.6, within(1e-9));
    assertThat(
            of(Traces.write(folder, "pure", Traces.HEADER + Traces.TWO_BURSTS, Traces.LABELS))
                .mpiParallel())
        .isNaN();
  }

  @Test
  void aRunWithNoBurstHasNoEfficiency() {
    TraceBuilder trace = new TraceBuilder(SyntheticRuns.INS);
    trace.rank(1).call("MPI_Init");

    assertThat(of(trace.write(folder.resolve("run.prv"))).parallel()).isNaN();
  }

  @ParameterizedTest
  @CsvSource({"v0, 0.59", "v1, 0.48", "v2, 0.96"})
  void versionsOfARealProgramDifferInLoadBalance(String version, double loadBalance) {
    Path trace = ProjectFiles.reference("traces/public/cesga-prime/prime_" + version + ".prv.gz");

    assertThat(of(trace).loadBalance()).isCloseTo(loadBalance, within(0.005));
  }

  private static Efficiency of(Path trace) {
    try (Run run = Paraver.read(trace)) {
      return Efficiency.of(run);
    }
  }
}
