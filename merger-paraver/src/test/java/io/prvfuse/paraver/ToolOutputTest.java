package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.ThreadId;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Traces as Extrae's modes, Paraver's cutter and filter, and other tracers write them. */
class ToolOutputTest {
  private static final ThreadId FIRST = new ThreadId(1, 1, 1);
  private static final ThreadId WORKER = new ThreadId(1, 1, 2);

  @TempDir Path folder;
  private final List<Run> open = new ArrayList<>();

  @AfterEach
  void closeRuns() {
    open.forEach(Run::close);
  }

  private Run read(Path trace) {
    open.add(Paraver.read(trace));
    return open.get(open.size() - 1);
  }

  private Run read(String name) {
    return read(ProjectFiles.testdata("cases/" + name));
  }

  private Run readEdited(String name, UnaryOperator<String> edit) throws IOException {
    List<Path> files = Paraver.files(ProjectFiles.testdata("cases/" + name));
    return read(
        Traces.write(
            folder,
            "t",
            edit.apply(Files.readString(files.get(0))),
            Files.readString(files.get(1))));
  }

  private static long sum(BurstTable bursts, int counter) {
    return IntStream.range(0, bursts.size())
        .mapToLong(burst -> Math.max(0, bursts.count(counter, burst, Part.HEAD)))
        .sum();
  }

  private static long usefulNs(BurstTable bursts) {
    return IntStream.range(0, bursts.size())
        .mapToLong(burst -> bursts.usefulNs(burst, Part.HEAD))
        .sum();
  }

  @ParameterizedTest
  @CsvSource({
    "none, 19, 20",
    "one, 19, 40",
    "two, 19, 60",
    "one, 50000001:1, 40",
    "two, 50000001:1, 60"
  })
  void aWorkerThatCallsMpiKeepsAllItsWork(String name, String call, long aroundCalls)
      throws IOException {
    Run run =
        readEdited(
            "worker-calls-mpi/" + name + ".prv",
            text ->
                call.equals("19")
                    ? text
                    : text.replace("50000003:19", call)
                        .replace("220:50000003:0", "220:50000001:0"));
    assertThat(sum(run.bursts(WORKER), 0)).isEqualTo(4 * 1_800_000 + aroundCalls);
  }

  @Test
  void aRecordedWorkerKeepsAllItsTime() {
    assertThat(usefulNs(read("worker-calls-mpi/recorded.prv").bursts(WORKER)) / 1_000_000)
        .isBetween(65L, 66L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"whole", "tail", "filtered"})
  void burstModeIsKnownWithoutItsEvent(String name) {
    BurstTable bursts = read("burst-mode-cut/" + name + ".prv").bursts(FIRST);
    assertThat(bursts.size()).isEqualTo(5);
    assertThat(sum(bursts, 0)).isEqualTo(10_000_010);
  }

  @ParameterizedTest
  @ValueSource(strings = {"whole", "tail", "filtered"})
  void theReadThatEndsBurstModeHoldsTheWholeRunAndIsMissing(String name) throws IOException {
    Run run =
        readEdited(
            "burst-mode-cut/" + name + ".prv",
            text ->
                text.replaceAll("(?m)^(1:1:1:1:1:5002\\d+:5003\\d+):0$", "$1:1")
                    .replace("32:42000050:50", "32:42000050:10000500"));
    BurstTable bursts = run.bursts(FIRST);
    assertThat(bursts.count(0, 5, Part.HEAD)).isEqualTo(BurstTable.MISSING);
    assertThat(sum(bursts, 0)).isEqualTo(10_000_010);
  }

  @Test
  void aRecordingInBurstModeCountsItsFlopsOnce() {
    Run run = read(ProjectFiles.reference("traces/modes/burst_ops.prv.gz"));
    int flops = run.counterIndex("PAPI_DP_OPS");
    assertThat(run.threads().stream().mapToLong(thread -> sum(run.bursts(thread), flops)).sum())
        .isBetween(245_000_000L, 255_000_000L);
  }

  @Test
  void theCuttersZerosAreMissing() {
    List<String> thread =
        List.of("0-1000000 - -", "1000100-2000100 2000000 1000000", "2000200-3000200 - -");
    assertThat(Traces.bursts(read("cutter-zeros/cut.prv")))
        .hasSize(6)
        .startsWith(thread.toArray(String[]::new))
        .endsWith(thread.toArray(String[]::new));
  }

  @Test
  void aMeasuredZeroInACutTraceStays() throws IOException {
    Run run =
        readEdited(
            "cutter-zeros/cut.prv",
            text -> text.replace(":2000000:42000059:1000000", ":0:42000059:0"));
    assertThat(Traces.bursts(run)).contains("1000100-2000100 0 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {":-2:", ":18446744073709551614:"})
  void recordsBeforeTheStartAreSkipped(String time) throws IOException {
    Run run = readEdited("cutter-negative-time/a.prv", text -> text.replace(":-2:", time));
    assertThat(Traces.bursts(run)).hasSize(8).isEqualTo(Traces.bursts(read("padded-header/a.prv")));
    assertThat(run.warnings()).singleElement().asString().contains("negative time", "2 in all");
  }

  @Test
  void aPaddedHeaderGivesItsLength() {
    assertThat(read("padded-header/a.prv").durationNs()).isEqualTo(4_580_000);
  }

  @Test
  void aTraceOfEventsOnlySaysThatItHasNoBursts() {
    assertThat(read("no-bursts/a.prv").warnings())
        .anyMatch(warning -> warning.contains("has no bursts"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  void callersHoldNoFolder(String name) {
    BurstTable bursts = read("caller-labels/" + name + ".prv").bursts(FIRST);
    assertThat(IntStream.range(0, 3).mapToObj(burst -> bursts.site(burst, Side.NEXT).caller()))
        .containsExactly("solve (solver.c:42)", "Grid::step(int, double*) (grid.cc:7)", "");
  }

  @Test
  void gpuStreamsAreNoThreadsOfTheProgram() throws IOException {
    assertThat(read("gpu-streams/a.prv").threads()).containsExactly(FIRST);
    UnaryOperator<String> withCounters =
        text -> text.replace("63000006:0", "63000006:0:42000050:5");
    assertThat(readEdited("gpu-streams/a.prv", withCounters).threads())
        .as("host threads that use CUDA")
        .hasSize(5);
    Files.writeString(
        folder.resolve("t.row"),
        "LEVEL THREAD SIZE 5\nTHREAD 1.1.1\nTHREAD 1.1.2\nGPU-D1.S1\nCUDA-D1.S2-n1\nOpenCL-GPU-CQ1-n1\n");
    assertThat(readEdited("gpu-streams/a.prv", withCounters).threads())
        .containsExactly(FIRST, WORKER);
  }

  @Test
  void uncoreReadersAreNoRanks() {
    Run run = read("uncore-application/a.prv");
    assertThat(run.ranks()).isOne();
    assertThat(run.threads()).containsExactly(FIRST);
    assertThat(run.samples())
        .singleElement()
        .satisfies(series -> assertThat(series.value(1)).isEqualTo(500));
  }

  @Test
  void aCounterThatSomeRanksLackIsNamed() {
    assertThat(read("counter-on-some-ranks/a.prv").warnings()).isEmpty();
    assertThat(read("counter-on-some-ranks/b.prv").warnings())
        .singleElement()
        .asString()
        .contains("PAPI_SR_INS only on rank 1, which covers 53 %");
  }

  @Test
  void aReadThatCoversTimeWithTracingOffHasNoCounts() throws IOException {
    BurstTable worker = read("tracing-off-worker/a.prv").bursts(WORKER);
    assertThat(worker.count(0, 1, Part.HEAD)).isEqualTo(BurstTable.MISSING);

    String last = "2:1:1:1:2:92000000:60000020:0:42000050:";
    UnaryOperator<String> readsWhenTracingResumes =
        text ->
            text.replace(
                last + "91999000", "2:1:1:1:2:91000000:42000050:90999000\n" + last + "1000000");
    worker = readEdited("tracing-off-worker/a.prv", readsWhenTracingResumes).bursts(WORKER);
    assertThat(worker.count(0, 1, Part.HEAD)).isEqualTo(1_000_000);
  }

  @Test
  void zerosThatStartASetAreNoSignOfStoppedCounters() {
    String text =
        """
        #Paraver (01/01/2026 at 10:00):90000000_ns:1(1):1:1(1:1)
        1:1:1:1:1:0:90000000:1
        2:1:1:1:1:0:41999999:1:42000050:0
        2:1:1:1:1:10:42000050:5
        2:1:1:1:1:50000000:41999999:1:42000050:0
        2:1:1:1:1:90000000:42000050:7
        """;
    Run run = read(Traces.write(folder, "t", text, "EVENT_TYPE\n7 42000050 PAPI_TOT_INS\n"));
    assertThat(run.bursts(FIRST).count(0, 0, Part.HEAD)).isEqualTo(12);
    assertThat(run.warnings()).isEmpty();
  }
}
