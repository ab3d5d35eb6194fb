package io.prvfuse.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.Run;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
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
