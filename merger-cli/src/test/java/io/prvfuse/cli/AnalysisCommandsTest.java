package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalysisCommandsTest {
  private static final List<Path> LULESH = Cli.traces("lulesh");

  @TempDir Path folder;

  @Test
  void validatePrintsThePublishedTable() {
    Cli cli = Cli.run("validate", LULESH, "--strategy", "direct").succeeds();

    assertThat(cli.out().lines().map(line -> line.replaceAll("  +", "|")))
        .contains(
            "Counter|Correlation|MAE|Rel Diff|< 30% Diff|< 30% Diff (time)|Bursts",
            "PAPI_TOT_CYC|0.9992|989.05|0.1555|85.39|97.92|10940");
  }

  @Test
  void validateTakesTheSelection() {
    assertThat(cycles("--min-duration", "10us")).endsWith(",8752");
    assertThat(cycles("--trim", "5%")).endsWith(",10393");
    assertThat(bursts(cycles("--ranks", "1-3")) + bursts(cycles("--ranks", "4-8")))
        .isEqualTo(10_940);
  }

  @Test
  void constantCounterHasNoCorrelation() {
    String out = Cli.run("validate", cluster("a", 1, 100), cluster("b", 1, 110)).succeeds().out();

    assertThat(out).containsPattern("PAPI_TOT_INS +n/a").doesNotContain("NaN");
  }

  @Test
  void matrixHasAColumnForEachRun() {
    assertThat(Cli.run("validate", LULESH, "--matrix", "--format", "csv").succeeds().out())
        .startsWith("Counter,Run,Run 1,Run 2,Run 3")
        .containsPattern("PAPI_TOT_CYC,1,1(\\.0)?,0\\.999\\d+,\\R");
  }

  @Test
  void holdoutScoresEveryStrategyOrTheOneNamed() {
    List<Path> runs = List.of(cluster("a", 1, 100), cluster("b", 1, 110));

    assertThat(Cli.run("validate", runs, "--holdout").succeeds().out())
        .containsPattern("all work counters +auto +100")
        .contains("paper", "direct", "pattern", "structural");
    Cli blind = Cli.run("validate", runs, "--holdout", "--strategy=paper", "--anchor=none");
    assertThat(blind.succeeds().out()).contains("PAPI_TOT_INS").doesNotContain("auto");
    assertThat(blind.err()).contains("The matcher saw no counter.");
  }

  @Test
  void optionsThatMakeNoSenseAreRefused() {
    Cli.run("validate", LULESH.get(0)).fails(2, "two runs or more");
    Cli.run("validate", LULESH, "--trim", "100").fails(2, "--trim", "percentage");
    Cli.run("validate", LULESH, "--trim", "0,5").fails(2, "such as 5 or 0.5");
    Cli.run("validate", LULESH, "--tolerance", "2").fails(2, "needs --holdout");
    Cli.run("validate", LULESH, "--holdout", "--matrix").fails(2, "--holdout");
    Cli.run("noise", LULESH.get(0), "--against", LULESH.get(1)).fails(2, "two runs or more");
  }

  @Test
  void runsWithNoSharedCounterCannotBeValidated() {
    TraceBuilder other = new TraceBuilder("PAPI_BR_INS");
    RankBuilder rank = other.rank(1).call("MPI_Init");
    for (int step = 0; step < 3; step++) {
      rank.compute(100, 5).call("MPI_Barrier");
    }

    Cli.run("validate", cluster("a", 1, 100), other.write(folder.resolve("b.prv")))
        .fails(1, "share no counter");
  }

  @Test
  void noiseComparesQuietRunsWithDisturbedOnes() {
    List<Path> quiet = List.of(cluster("a", 1, 95), cluster("b", 1, 105));

    assertThat(Cli.run("noise", quiet).succeeds().out())
        .containsPattern("time .* 5\\.000 +usable")
        .containsPattern("PAPI_LD_INS .* resilient");
    assertThat(Cli.run("noise", quiet, "--against", cluster("c", 1, 150)).succeeds().out())
        .containsPattern("time +5\\.000 +n/a +50\\.00 +usable +noisy");
  }

  @Test
  void outliersWritesTheExcludeFile() throws IOException {
    Path list = folder.resolve("exclude.txt");

    Cli cli = Cli.run("outliers", cluster("a", 6, 130), "--exclude-file", list).succeeds();

    assertThat(Files.readString(list)).isEqualTo("node1\n");
    assertThat(cli.out()).containsPattern("node1 .* 30\\.00 .* slow");
    assertThat(cli.err()).contains("1 of 6 nodes", "node1 (+30.0 % time)");
    Cli.run("outliers", cluster("a", 6, 130), "--exclude-file", list).fails(1, "--force");
    Cli.run("outliers", cluster("a", 6, 100), "--exclude-file", list, "--force").succeeds();
    assertThat(list).isEmptyFile();
  }

  @Test
  void outliersTakesSeveralRuns() {
    assertThat(Cli.run("outliers", cluster("a", 6, 130), cluster("b", 6, 120)).succeeds().err())
        .contains("in every run: node1 (+30.0, +20.0 % time)");
  }

  @Test
  void mergeWarnsOfASlowNodeInItsBaseOnly() {
    List<Path> runs = List.of(cluster("a", 6, 130), cluster("b", 6, 100));

    assertThat(Cli.run("merge", runs, "-o", folder.resolve("m.prv")).succeeds().err())
        .contains("warning: in the base run, 1 of 6 nodes", "node1");
    assertThat(Cli.run("merge", runs, "--base", 2, "-o", folder.resolve("n.prv")).succeeds().err())
        .doesNotContain("nodes");
  }

  private static String cycles(String option, String value) {
    Cli cli = Cli.run("validate", LULESH, "--strategy=direct", "--format=csv", option, value);
    return cli.succeeds().out().lines().toList().get(2);
  }

  private static int bursts(String row) {
    return Integer.parseInt(row.substring(row.lastIndexOf(',') + 1));
  }

  /** One rank a node, all with the same work. The first takes a percentage of the others' time. */
  private Path cluster(String name, int nodes, long firstPercent) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_LD_INS");
    for (int task = 1; task <= nodes; task++) {
      RankBuilder rank = trace.rank(task).node("node" + task).call("MPI_Init");
      for (int step = 0; step < 3; step++) {
        rank.compute(1000 * (task == 1 ? firstPercent : 100), 50_000, 9000).call("MPI_Barrier");
      }
    }
    return trace.write(folder.resolve(name + ".prv"));
  }
}
