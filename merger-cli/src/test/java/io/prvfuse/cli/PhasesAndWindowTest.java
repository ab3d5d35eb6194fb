package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The options --phases, --from and --to, across the commands. */
class PhasesAndWindowTest {
  private static final List<String> WINDOW = List.of("--from=30.2us", "--to=60.3us");

  @TempDir Path folder;
  private List<Path> runs;

  /** Three heads, from 0.1, 30.2 and 60.3 us. The second is of another kind, and has a tail. */
  @BeforeEach
  void writeRuns() {
    runs = List.of(write("a", "PAPI_TOT_CYC", 60_000), write("b", "PAPI_LD_INS", 9000));
  }

  private Path write(String name, String counter, long count) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
    RankBuilder rank =
        trace.rank(1).call("MPI_Init").compute(30_000, 90_000, count).call("MPI_Barrier");
    rank.compute(20_000, 20_000, count)
        .failedPoll()
        .compute(10_000, 5000, count)
        .call("MPI_Allreduce");
    rank.compute(30_000, 180_000, 2 * count)
        .call("MPI_Bcast")
        .compute(50, 10, 10)
        .call("MPI_Finalize");
    return trace.write(folder.resolve(name + ".prv"));
  }

  @Test
  void theTableTheTraceAndTheMetricsHaveTheSamePhases() throws IOException {
    Path merged = folder.resolve("m.prv");
    Cli merge = Cli.run("merge", runs, "--phases", "-o", merged, "--table=-").succeeds();

    assertThat(column(merge, "phase")).containsExactly("1", "2", "", "1", "");
    assertThat(column(Cli.run("bursts", merged, "--phases"), "phase"))
        .isEqualTo(column(merge, "phase"));
    assertThat(merge.err())
        .contains(
            "P2  MPI_Barrier -> MPI_Allreduce",
            "25.0 % of the compute time, from 30.20 us to 50.20 us");
    assertThat(
            Files.readAllLines(merged).stream()
                .filter(line -> line.contains(":90000001:"))
                .map(
                    line -> line.replaceFirst("^(?:\\d+:){5}(\\d+):.*?90000001:(\\d+).*", "$1=$2")))
        .containsExactly(
            "100=6", "30100=0", "30200=7", "50200=0", "60300=6", "90300=0", "90400=2", "90450=0");
    assertThat(Files.readString(folder.resolve("m.pcf")))
        .contains("90000001 Cluster ID", "7 Phase 2, MPI_Barrier -> MPI_Allreduce: IPC 0.33");
    assertThat(Files.readString(folder.resolve("m.phases.cfg"))).contains("evt_type 1 90000001");
    Cli metrics =
        Cli.run("metrics", merged, "--by=phase", "--metrics=instructions", "--format=csv");
    assertThat(column(metrics, "phase")).containsExactly("1", "2", "");
    assertThat(metrics.out()).contains(",instructions,270000.0,");

    Cli.run("merge", merged, runs.get(1), "--phases", "-o", folder.resolve("again.prv"))
        .fails(1, "already has phases");
    assertThat(folder.resolve("again.phases.cfg")).doesNotExist();
  }

  @Test
  void aWindowKeepsTheBurstsThatBeginInItWithTheirTailsAndPhases() {
    assertThat(column(inWindow("bursts", runs.get(0)), "burst_id")).containsExactly("2", "2");
    assertThat(column(inWindow("merge", runs, "--table=-", "--phases"), "phase"))
        .containsExactly("2", "");
    assertThat(column(inWindow("merge", runs, "--pairs=-"), "base_burst_id")).containsExactly("2");
    assertThat(column(inWindow("dataset", runs.get(0)), "burst_id")).containsExactly("2");
    assertThat(column(inWindow("metrics", runs, "--metrics=ipc", "--format=csv"), "compute_ns"))
        .containsExactly("20000");
    assertThat(column(inWindow("info", runs.get(0), "--format=csv"), "elapsed_ns"))
        .containsExactly("30000");
    assertThat(column(inWindow("compare", runs, "--format=csv"), "elapsed_ns"))
        .containsExactly("30000", "30000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"validate", "validate --holdout", "noise", "outliers --all-ranks"})
  void statisticsTakeTheWindowToo(String command) {
    Path base = ProjectFiles.testdata("gromacs/run1.prv.gz");
    List<String> words =
        Cli.words(
            List.of(command.split(" ")), base, base.resolveSibling("run2.prv.gz"), "--format=csv");

    List<String> begins = column(Cli.run("bursts", base, "--ranks=1"), "begin_ns");
    String all = Cli.run(words).succeeds().out();

    assertThat(Cli.run(words, "--from=" + begins.get(begins.size() / 2) + "ns").succeeds().out())
        .isNotEqualTo(all);
    assertThat(Cli.run(words, "--to=1000s").succeeds().out()).isEqualTo(all);
  }

  @Test
  void mistakesAreNamed() {
    Cli.run("bursts", runs.get(0), "--from=2us", "--to=2us").fails(2, "--to must be later");
    Cli.run("metrics", runs, "--from=5").fails(2, "unit");
    Cli.run("info", runs, "--from=1s").fails(1, "the trace ends at 90.55 us");
    Cli.run("merge", runs, "--to=1s", "-o", folder.resolve("m.prv")).fails(2, "whole run");
  }

  private static Cli inWindow(Object... arguments) {
    return Cli.run(Cli.words(arguments), WINDOW);
  }

  /** A column that has no comma in a cell before it. */
  private static List<String> column(Cli result, String name) {
    List<String> lines = result.succeeds().out().lines().toList();
    int index = List.of(lines.get(0).split(",")).indexOf(name);
    return lines.stream().skip(1).map(line -> line.split(",", -1)[index]).toList();
  }
}
