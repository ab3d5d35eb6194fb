package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Zeros that no running counter can have given are missing, and other zeros stay. */
class StoppedCountersTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "one long burst,           PAPI_TOT_INS,   1, 40000000, 0, true",
    "many short bursts,        PAPI_TOT_CYC, 200,   100000, 0, true",
    "a native counter,         INST_RETIRED,   1, 40000000, 0, true",
    "one short burst,          PAPI_TOT_INS,   1,    10000, 0, false",
    "counters that may be 0,   PAPI_L3_TCM,    1, 40000000, 0, false",
    "one counter that ran,     PAPI_TOT_INS,   1, 40000000, 5, false"
  })
  void zerosAreMissingOnlyIfNothingCounted(
      String why, String counter, int bursts, long durationNs, long count, boolean stopped) {
    TraceBuilder trace = new TraceBuilder(counter, "PAPI_DP_OPS");
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (int burst = 0; burst < bursts; burst++) {
      rank.compute(durationNs, count, 0).call("MPI_Barrier");
    }
    rank.compute(1000, 7, 0).call("MPI_Finalize");

    try (Run run = Paraver.read(trace.write(folder.resolve("a.prv")))) {
      BurstTable table = run.bursts(new ThreadId(1, 1, 1));
      int operations = run.counterIndex("PAPI_DP_OPS");

      assertThat(table.count(operations, 0, Part.HEAD))
          .as(why)
          .isEqualTo(stopped ? BurstTable.MISSING : 0);
      assertThat(table.count(operations, bursts, Part.HEAD)).isZero();
      assertThat(run.warnings())
          .hasSize(stopped ? 1 : 0)
          .allMatch(warning -> warning.contains("every counter reads 0"));
    }
  }
}
