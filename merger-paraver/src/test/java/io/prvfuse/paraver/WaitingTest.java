package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failed polls that Extrae reports later, and does not mark. */
class WaitingTest {
  /**
   * A marked poll, an MPI_Isend, work of 100 ns, an MPI_Isend, and 800 ns until a probe succeeds.
   */
  private static final String RECORDS =
      """
      2:1:1:1:1:10:50000003:0
      2:1:1:1:1:20:50000300:0:42000050:10
      2:1:1:1:1:30:50000001:3:42000050:20
      2:1:1:1:1:40:50000001:0
      2:1:1:1:1:140:50000001:3:42000050:300
      2:1:1:1:1:150:50000001:0
      2:1:1:1:1:950:50000301:600:50000300:9999
      2:1:1:1:1:950:50000001:62:42000050:4000
      2:1:1:1:1:960:50000001:0
      """;

  private static final List<String> WAITS = List.of("10-20 10", "40-140 300", "150-150 -");
  private static final List<String> WORKS = List.of("10-20 10", "40-140 300", "150-950 4000");

  @TempDir Path folder;

  private List<String> heads(String records, String labels) {
    try (Run run =
        Paraver.read(Traces.write(folder, "t", Traces.HEADER + records, Traces.LABELS + labels))) {
      return Traces.bursts(run);
    }
  }

  @Test
  void timeThatFitsInNoOtherBurstIsWaiting() {
    assertThat(heads(RECORDS, "")).isEqualTo(WAITS);
    assertThat(heads(RECORDS.replace(":600:", ":600\n2:1:1:1:1:950:"), "")).isEqualTo(WAITS);
  }

  @Test
  void fewOrBriefPollsLeaveTheHeadAsItIs() {
    assertThat(heads(RECORDS.replace(":9999", ":1100"), "")).isEqualTo(WORKS);
    assertThat(heads(RECORDS.replace(":600:", ":200:"), "")).isEqualTo(WORKS);
  }

  @Test
  void aTimeThatCannotBeThisThreadsIsNotUsed() {
    assertThat(heads(RECORDS.replace(":600:", ":5000:"), "")).isEqualTo(WORKS);
  }

  @Test
  void theTimeOutsidePollsOfOldVersionsIsNotUsed() {
    assertThat(heads(RECORDS, "0 50000301 Elapsed time outside MPI_Iprobe\n")).isEqualTo(WORKS);
  }

  @Test
  void aStoredMergeOfFormatOneKeepsItsHeads() {
    assertThat(heads("#prvfuse:format:1\n#prvfuse:base:1\n#prvfuse:run:1:a:\n" + RECORDS, ""))
        .isEqualTo(WORKS);
  }

  @Test
  void aRecordedWaitOfHalfAMinuteIsATailAndTheWorkBeforeItIsNot() {
    try (Run run = Paraver.read(ProjectFiles.reference("traces/repeats/mumps/run1.prv.gz"))) {
      BurstTable bursts = run.bursts(new ThreadId(1, 3, 1));
      int instructions = run.counterIndex("PAPI_TOT_INS");
      assertThat(bursts.usefulNs(361, Part.HEAD)).isZero();
      assertThat(bursts.count(instructions, 361, Part.TAIL)).isEqualTo(520_691_365);
      assertThat(bursts.count(instructions, 252, Part.HEAD) / 1_000_000).isEqualTo(72);
    }
  }
}
