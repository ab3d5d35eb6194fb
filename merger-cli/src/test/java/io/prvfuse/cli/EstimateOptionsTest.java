package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command line says of estimates, and of values that it leaves out. */
class EstimateOptionsTest {
  private static final List<Path> RUNS =
      List.of(
          ProjectFiles.testdata("lts/ops_cyc.prv.gz"), ProjectFiles.testdata("lts/ops_set.prv.gz"));

  @TempDir Path folder;

  @Test
  void plainMergeEstimatesNothingAndSaysWhatWouldHelp() {
    Cli merge = Cli.run("merge", RUNS, "--table", "-").succeeds();

    assertThat(merge.out()).doesNotContain("estimated", "_low");
    assertThat(merge.err())
        .containsPattern("pairs that differ are off by about \\d+\\.\\d %; --estimate");
  }

  @Test
  void estimatesComeWithIntervalsAndTheirExpectedError() {
    Cli merge = Cli.run("merge", RUNS, "--estimate", "--intervals", "--table", "-").succeeds();

    assertThat(merge.out().lines().findFirst().orElseThrow())
        .contains("PAPI_FP_OPS_low,PAPI_FP_OPS_high")
        .doesNotContain("PAPI_TOT_INS_low");
    assertThat(merge.out()).doesNotContain(",differs,");
    assertThat(merge.err()).containsPattern("(?s)Expected error.*PAPI_FP_OPS +\\d+\\.\\d %");
  }

  @Test
  void jsonGivesTheExpectedErrorOfEachAddedCounter() {
    JsonObject summary =
        JsonParser.parseString(Cli.run("merge", RUNS, "--estimate", "--json", "-").succeeds().out())
            .getAsJsonObject();

    JsonObject flops =
        summary.getAsJsonArray("expected_errors").asList().stream()
            .map(error -> error.getAsJsonObject())
            .filter(error -> error.get("counter").getAsString().equals("PAPI_FP_OPS"))
            .findFirst()
            .orElseThrow();
    assertThat(flops.get("estimated_percent").getAsDouble()).isBetween(0.1, 20.0);
    assertThat(flops.get("overall_percent").getAsDouble()).isBetween(0.0, 1.0);
  }

  @Test
  void holdoutScoresTheIntervals() {
    List<String> lines =
        Cli.run(
                "validate",
                RUNS,
                "--holdout",
                "--strategy",
                "auto",
                "--estimate",
                "--intervals",
                "--format",
                "csv")
            .succeeds()
            .out()
            .lines()
            .toList();

    assertThat(lines.get(0)).endsWith("error,work_held,bursts_held,width");
    String[] cells = lines.get(1).split(",", -1);
    assertThat(Double.parseDouble(cells[cells.length - 3])).isGreaterThan(85);
  }

  @Test
  void withheldPairsAreToldFromBurstsWithNoPair() {
    Cli merge = Cli.run("merge", RUNS, "--only-confirmed", "--pairs", "-").succeeds();

    assertThat(merge.out()).containsPattern("(?m),differs,.*,withheld$").contains(",no pair\n");
    assertThat(merge.err()).containsPattern("withheld +\\d");
  }

  @Test
  void wrappedCounterIsReportedOnceItsThreadIsRead() {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_LD_INS");
    trace.rank(1).call("MPI_Init").compute(1000, 3000, 1000 + (1L << 32)).call("MPI_Barrier");

    assertThat(Cli.run("bursts", trace.write(folder.resolve("a.prv"))).succeeds().err())
        .containsOnlyOnce("1 read of PAPI_LD_INS");
  }
}
