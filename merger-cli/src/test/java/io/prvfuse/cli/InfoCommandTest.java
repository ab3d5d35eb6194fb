package io.prvfuse.cli;

import static io.prvfuse.cli.SmallRuns.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InfoCommandTest {
  @TempDir Path folder;
  private Path loads;

  @BeforeEach
  void writeRun() {
    loads = SmallRuns.write(folder.resolve("loads.prv"), "PAPI_LD_INS", 10);
  }

  @Test
  void describesATrace() {
    assertThat(Cli.run("info", loads).succeeds().out())
        .isEqualTo(
            """
            %s
              ranks     2
              threads   2 on 1 node
              duration  10.50 us
              bursts    8, with 20.00 us of compute time
              POP       parallel efficiency 0.97 = load balance 1.00 x communication 0.97
              elapsed   10.30 us from the first burst to the last
              lost in   MPI_Barrier 2.9 %%
              counters  PAPI_TOT_INS, PAPI_LD_INS
            """
                .formatted(loads));
  }

  @ParameterizedTest
  @CsvSource({
    "2, MPI_Barrier, are identical",
    "2, MPI_Bcast, are irregular",
    "3, MPI_Barrier, cannot be merged"
  })
  void comparesTraces(int ranks, String call, String verdict) {
    Path other = SmallRuns.write(folder.resolve("other.prv"), "PAPI_DP_OPS", 7, ranks, call);

    assertThat(Cli.run("info", loads, other).succeeds().out()).contains(verdict);
  }

  @Test
  void givesScriptsATable() {
    Path other = SmallRuns.write(folder.resolve("other.prv"), "PAPI_DP_OPS", 7);
    String csv = Cli.run("info", loads, other, "--format", "csv").succeeds().out();

    assertThat(column(csv, "compute_ns")).containsExactly("20000", "20000");
    assertThat(column(csv, "load_balance")).map(Double::valueOf).containsExactly(1.0, 1.0);
    assertThat(column(csv, "parallel_efficiency"))
        .isEqualTo(column(csv, "communication_efficiency"))
        .allMatch(value -> value.startsWith("0.97"));
    assertThat(column(csv, "call_sequences")).containsExactly("identical", "identical");
  }
}
