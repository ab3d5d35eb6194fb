package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import io.prvfuse.testkit.Traces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Merges of each kind of trace that is not plain MPI. Each run has {@code @} for its own counter.
 */
class TraceKindsTest {
  private static final String LABELS =
      Traces.LABELS
          + "EVENT_TYPE\n0 60000018 Outlined\n0 70000001 Caller\nVALUES\n3 force\n4 pack\n";

  @TempDir Path folder;

  /** The merged trace's heads, where the other run has loads of a tenth of its instructions. */
  private List<String> merge(String tasks, String base, String other) {
    String header = "#Paraver (01/01/2026 at 00:00):100_ns:1(4):" + tasks + "\n";
    Path a = Traces.write(folder, "a", header + base.replaceAll("@(\\d+)", "42000050:$1"), LABELS);
    Path b =
        Traces.write(
            folder,
            "b",
            header + other.replaceAll("@(\\d+)0\\b", "42000050:$10:42000053:$1"),
            LABELS);
    try (Runs runs = Paraver.readAll(List.of(a, b));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Paraver.write(fused, folder.resolve("m.prv"));
    }
    try (Run merged = Paraver.read(folder.resolve("m.prv"))) {
      return Traces.bursts(merged);
    }
  }

  @Test
  void withOpenMpEveryThreadGetsItsCountersPieceByPiece() {
    String run =
        """
        1:1:1:1:1:10:20:1
        2:1:1:1:1:10:50000003:0:@70
        1:1:1:1:1:20:30:7
        2:1:1:1:1:20:60000001:3:@1000
        1:1:1:1:1:30:60:1
        2:1:1:1:1:30:60000018:3:@90000
        1:2:1:1:2:35:55:1
        2:2:1:1:2:35:60000018:3:@50
        2:2:1:1:2:55:60000018:0:@3000
        2:1:1:1:1:60:60000018:0:50000003:32:@4000
        """;
    assertThat(merge("1:1(2:1)", run, run.replace(":20:", ":25:")))
        .containsExactly("10-60 5000 500", "35-55 3000 300");
    assertThat(folder.resolve("m.prv"))
        .content()
        .contains(
            "2:1:1:1:1:20:42000053:100\n", "2:1:1:1:1:30:42000053:9000\n", ":60:42000053:400:");
  }

  @Test
  void inBurstModeABurstNearTheThresholdIsInOneRunOnly() {
    String start = "2:1:1:1:1:0:40000018:2:50000003:31\n2:1:1:1:1:1:50000003:0\n";
    String first = "1:1:1:1:1:10:30:1\n2:1:1:1:1:30:70000001:3:@500000\n";
    String small = "1:1:1:1:1:35:38:1\n2:1:1:1:1:38:70000001:3:@2000\n";
    String last = "1:1:1:1:1:40:70:1\n2:1:1:1:1:70:70000001:3:@900000\n";
    assertThat(merge("1:1(1:1)", start + first + small + last, start + first + last))
        .containsExactly("10-30 500000 50000", "35-38 2000 -", "40-70 900000 90000");
  }

  @Test
  void twoApplicationsKeepTheirOwnCounters() {
    String run =
        "2:1:1:1:1:10:50000003:0\n2:2:2:1:1:10:50000003:0\n2:1:1:1:1:30:50000003:32:@1000\n2:2:2:1:1:30:50000003:32:@2000\n";
    assertThat(merge("2:1(1:1),1(1:1)", run, run))
        .containsExactly("10-30 1000 100", "10-30 2000 200");
  }

  @Test
  void aBurstAcrossAGapInOneRunGetsNothingFromIt() {
    String run =
        "2:1:1:1:1:10:50000003:0\n2:1:1:1:1:20:50000002:8:@1000\n2:1:1:1:1:30:50000002:0\n2:1:1:1:1:90:50000003:32:@9000\n";
    String gap =
        run.replace(
            "2:1:1:1:1:20:",
            "2:1:1:1:1:12:40000012:0:@10\n2:1:1:1:1:18:40000012:1:@10\n2:1:1:1:1:20:");
    assertThat(merge("1:1(1:1)", run, gap)).containsExactly("10-20 1000 -", "30-90 9000 900");
    assertThat(merge("1:1(1:1)", gap, run)).containsExactly("10-20 - -", "30-90 9000 900");
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void aSendWithNoRecordOrNoWaitSpoilsNoOtherBurst(boolean dropsRecord, boolean anchored)
      throws IOException {
    Path a = exchange("a.prv", -1);
    Path b = exchange("b.prv", dropsRecord ? -1 : 7);
    if (dropsRecord) {
      List<String> lines = new ArrayList<>(Files.readAllLines(b));
      lines.remove(lines.stream().filter(line -> line.startsWith("3:")).toList().get(7));
      Files.write(b, lines);
    }
    Score score = Score.of(anchored ? Fusion.builder() : Fusion.builder().noAnchor(), a, b);
    assertThat(score.common() - score.right()).isLessThanOrEqualTo(dropsRecord ? 0 : 1);
  }

  private Path exchange(String name, int stepWithoutWait) {
    TraceBuilder trace = Program.newTrace(folder.resolve(name));
    RankBuilder sender = trace.rank(1).call("MPI_Init");
    RankBuilder receiver = trace.rank(2).call("MPI_Init");
    for (int step = 1; step <= 30; step++) {
      sender.compute(9000, 90_000, 10L * step).send("MPI_Isend", 2, 0, 64);
      if (step != stepWithoutWait) {
        sender.compute(50, 1500, 10L * step + 1).call("MPI_Wait");
      }
      receiver.compute(9000, 90_000, 10L * step + 2).receive("MPI_Recv", 1, 0);
    }
    return trace.write(folder.resolve(name));
  }
}
