package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A count that no processor can reach is missing, and a merely large one stays. */
class ImpossibleCountsTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a wrap by 2^32 in 2 ms,     PAPI_LD_INS,     2000000,      4000000,      4296000000",
    "a wrap by 2^48 in a minute, PAPI_DP_OPS, 60000000000, 100000000000, 281474977710656",
    "a wrap with time enough,    PAPI_LD_INS,  1000000000,   2000000000,      4900000000",
    "a negative delta,           PAPI_TOT_CYC,    2000000,      4000000,      4294960000"
  })
  void impossibleCountIsMissingWithWarning(
      String why, String counter, long durationNs, long instructions, long value) {
    try (Run run = read(counter, durationNs, instructions, value)) {
      assertThat(count(run, counter)).as(why).isEqualTo(BurstTable.MISSING);
      assertThat(count(run, "PAPI_TOT_INS")).isEqualTo(instructions);
      assertThat(run.warnings())
          .singleElement()
          .asString()
          .contains("1 read of " + counter, "1.1.1");
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a long burst,               PAPI_LD_INS, 10000000000, 20000000000,  6000000000",
    "wide vectors,               PAPI_DP_OPS,  1000000000,  4000000000, 64000000000",
    "a string instruction,       PAPI_LD_INS,       10000,         100,       50000",
    "too few instructions,       PAPI_LD_INS, 10000000000,        1000,  6000000000",
    "a burst that mostly stalls, PAPI_TOT_CYC, 2000000000,  1000000000,  4500000000"
  })
  void largeCountStays(String why, String counter, long durationNs, long instructions, long value) {
    try (Run run = read(counter, durationNs, instructions, value)) {
      assertThat(count(run, counter)).as(why).isEqualTo(value);
      assertThat(run.warnings()).isEmpty();
    }
  }

  private Run read(String counter, long durationNs, long instructions, long value) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
    trace.rank(1).call("MPI_Init").compute(durationNs, instructions, value).call("MPI_Barrier");
    return Paraver.read(trace.write(folder.resolve("a.prv")));
  }

  private static long count(Run run, String counter) {
    return run.bursts(new ThreadId(1, 1, 1)).count(run.counterIndex(counter), 0, Part.HEAD);
  }
}
