package io.prvfuse.cli;

import static io.prvfuse.cli.SmallRuns.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeCommandTest {
  @TempDir Path folder;
  private Path loads;
  private Path flops;

  @BeforeEach
  void writeRuns() {
    loads = SmallRuns.write(folder.resolve("loads.prv"), "PAPI_LD_INS", 10);
    flops = SmallRuns.write(folder.resolve("flops.prv"), "PAPI_DP_OPS", 7);
  }

  private Cli merge(Object... options) {
    return Cli.run("merge", loads, flops, Cli.words(options));
  }

  private String table(Object... options) {
    return merge("--table", "-", Cli.words(options)).succeeds().out();
  }

  @Test
  void namesTheBaseThatWouldCheckARunWhichSharesNothingWithThisOne() {
    Path first = counting("first.prv", "PAPI_TOT_INS", "PAPI_L1_DCM");
    Path bridge = counting("bridge.prv", "PAPI_TOT_INS", "PAPI_BR_INS");
    Path last = counting("last.prv", "PAPI_BR_INS", "PAPI_L2_DCM");

    assertThat(Cli.run("merge", first, bridge, last).succeeds().err()).contains("With --base 2");
    Cli advised = Cli.run("merge", first, bridge, last, "--base", "2").succeeds();
    assertThat(advised.err()).doesNotContain("--base");
    assertThat(advised.out()).startsWith("Can I trust this merge? Yes");
  }

  @Test
  void promisesNoCureForRunsThatDoOtherWork() {
    Path other = SmallRuns.write(folder.resolve("other.prv"), "PAPI_LD_INS", 70_000);

    Cli result = Cli.run("merge", SmallRuns.write(loads, "PAPI_LD_INS", 10_000), other).succeeds();

    assertThat(result.out()).contains("does other work").doesNotContain("--estimate");
  }

  private Path counting(String name, String... counters) {
    TraceBuilder trace = new TraceBuilder(counters);
    for (int step = 1; step <= 5; step++) {
      trace.rank(1).compute(1000L * step, 9000L * step, 9000L * step).call("MPI_Barrier");
    }
    return trace.write(folder.resolve(name));
  }

  @Test
  void writesEveryOutputAndSaysWhatEachRunAdds() throws IOException {
    Path out = folder.resolve("new/folder");
    Cli result =
        merge(
            "-o",
            out.resolve("m.prv.gz"),
            "--table",
            out.resolve("t.csv"),
            "--pairs",
            out.resolve("p.csv"),
            "--json",
            out.resolve("s.json"));

    assertThat(result.succeeds().out())
        .startsWith("Can I trust this merge? Yes: 100.0 % of the compute time is confirmed")
        .contains("Merged 2 runs of 2 ranks: 3 counters on 8 bursts, 20.00 us of compute time.")
        .containsPattern("adds +PAPI_DP_OPS\n")
        .containsPattern("matched( +100.0 %){4}\n");
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder("m.prv.gz", "m.pcf", "m.row", "t.csv", "p.csv", "s.json");
    assertThat(column(Files.readString(out.resolve("p.csv")), "stage")).hasSize(8);
    for (String csv :
        List.of(
            Files.readString(out.resolve("t.csv")),
            Cli.run("bursts", out.resolve("m.prv.gz")).out())) {
      assertThat(column(csv, "PAPI_DP_OPS"))
          .containsExactly("7", "14", "21", "28", "7", "14", "21", "28");
    }
  }

  @Test
  void withNoOutputItPrintsTheVerdictAndSaysHowToWrite() {
    assertThat(merge().succeeds().out())
        .startsWith("Can I trust this merge? Yes")
        .contains("Nothing was written. Add -o");
    assertThat(folder)
        .isDirectoryNotContaining(file -> !file.toString().matches(".*/(loads|flops)\\.\\w+"));
  }

  @Test
  void aPoorVerdictNamesTheOptionsThatHelp() {
    List<Path> runs =
        Stream.of("ins_mix", "ops")
            .map(run -> ProjectFiles.testdata("programs/gromacs/" + run + ".prv.gz"))
            .toList();

    String verdict = Cli.run("merge", runs).succeeds().out().split("\n\n", -1)[0];

    assertThat(verdict).contains("--estimate", "--only-confirmed");
  }

  @Test
  void aTraceWhoseZerosOtherToolsWouldAddUpIsWarnedOf() {
    for (int steps : new int[] {20, 12}) {
      TraceBuilder trace =
          new TraceBuilder("PAPI_TOT_INS", steps == 20 ? "PAPI_LD_INS" : "PAPI_DP_OPS");
      RankBuilder rank = trace.rank(1).call("MPI_Barrier");
      for (int step = 0; step < steps; step++) {
        rank.compute(1_000_000, 1_000_000, 500_000).call("MPI_Barrier");
      }
      trace.write(steps == 20 ? loads : flops);
    }
    Path merged = folder.resolve("m.prv");

    assertThat(merge("--table", "-").succeeds().err()).doesNotContain("ClusteringSuite");
    assertThat(merge("-o", merged).succeeds().err())
        .contains("40.0 %", "ClusteringSuite", "--estimate");
    assertThat(merge("-o", merged, "-f", "--estimate").succeeds().err())
        .doesNotContain("ClusteringSuite");
    assertThat(column(Cli.run("bursts", merged).out(), "PAPI_DP_OPS"))
        .hasSize(20)
        .containsOnly("500000");
  }

  @Test
  void summaryMakesWayForATableAndQuietDropsIt() {
    assertThat(merge("--table", "-").err()).contains("Merged 2 runs");
    assertThat(merge("--table", folder.resolve("t.csv"), "--quiet")).isEqualTo(new Cli(0, "", ""));
  }

  @Test
  void jsonSummaryCountsBothSides() {
    TraceBuilder shorter = new TraceBuilder("PAPI_TOT_INS", "PAPI_DP_OPS");
    for (int task = 1; task <= 2; task++) {
      RankBuilder rank = shorter.rank(task).call("MPI_Init");
      for (int burst = 1; burst <= 3; burst++) {
        rank.compute(burst * 1000L, burst * 1_000_000L, 7)
            .call("MPI_Barrier", "MPI_Barrier site " + burst);
      }
    }
    shorter.write(flops);

    JsonObject json =
        JsonParser.parseString(merge("--json", "-").succeeds().out()).getAsJsonObject();
    JsonObject run = json.getAsJsonArray("runs").get(0).getAsJsonObject();
    assertThat(json.get("format_version").getAsInt()).isEqualTo(1);
    assertThat(run.get("added_counters")).hasToString("[\"PAPI_DP_OPS\"]");
    assertThat(run.getAsJsonObject("matched_in_base").get("bursts_percent").getAsDouble())
        .isEqualTo(75);
    assertThat(run.getAsJsonObject("matched_in_base").get("time_percent").getAsDouble())
        .isEqualTo(60);
    assertThat(run.getAsJsonObject("matched_in_run").get("time_percent").getAsDouble())
        .isEqualTo(100);
    assertThat(run.getAsJsonObject("status").get("unmatched"))
        .hasToString(
            "{\"bursts\":2,\"compute_ns\":8000,\"bursts_percent\":25.0,\"time_percent\":40.0}");
  }

  @Test
  void optionsReachTheTable() {
    assertThat(column(table(), "status@2")).containsOnly("confirmed");
    assertThat(column(table("--base", 2), "status@1")).hasSize(8);
    assertThat(column(table("--anchor", "none"), "status@2")).containsOnly("unchecked");
    assertThat(column(table("--anchor", "none", "--only-confirmed"), "PAPI_DP_OPS"))
        .containsOnly("");
    assertThat(column(table("--keep-duplicates"), "PAPI_TOT_INS@2")).startsWith("1000000");
    assertThat(column(table("--min-duration", "3us"), "PAPI_DP_OPS"))
        .containsExactly("21", "28", "21", "28");
    assertThat(column(table("--ranks", "2"), "task")).containsExactly("2", "2", "2", "2");
    assertThat(column(table("--columns", "clustering"), "TaskId")).hasSize(8);
    assertThat(column(table("--columns", "clustering-suite"), "# Instance")).hasSize(8);
    assertThat(column(table("--rows", "pieces"), "function")).hasSize(8);
  }

  @Test
  void optionsReachTheFusion() {
    String summary =
        merge(
                "--json",
                "-",
                "--strategy",
                "paper",
                "--weights",
                "0.5, 0.25, 0.25",
                "--threshold",
                "0.4",
                "--min-match",
                "12.5%",
                "--scale",
                "--fill")
            .succeeds()
            .out();

    assertThat(JsonParser.parseString(summary).getAsJsonObject().get("options").getAsString())
        .contains("--strategy paper", "0.5,0.25,0.25", "--threshold 0.4", "--scale", "--fill");
  }

  @Test
  void partsTogetherAreTheWholeForAnyThreadCount() {
    List<String> merge = Cli.words("merge", Cli.traces("lulesh"), "--table", "-");
    String whole = Cli.run(merge, "--threads", 1).succeeds().out();
    String first = Cli.run(merge, "--threads", 5, "--ranks", "1-3").succeeds().out();
    String rest = Cli.run(merge, "--threads", 2, "--ranks", "4-128").succeeds().out();

    assertThat(first + rest.substring(rest.indexOf('\n') + 1)).isEqualTo(whole);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --quiet                            | there is no output
          --table - --metrics ipc,flops      | prvfuse metrics TRACE... --metrics ipc,flops
          --metrics ipc                      | --metrics takes no names
          -o m.csv                           | must end in .prv
          -o -                               | must end in .prv
          --force --table run1.prv           | the name of a trace
          -o m.prv --ranks 1                 | without -o
          -o m.prv --min-duration 1us        | need --table
          --table - --json -                 | only one output
          --table - --base 3                 | from 1 to 2
          --table - --weights 1,2            | three numbers
          --table - --threshold 7            | from 0 to 1
          --table - --min-match 101          | from 0 to 100
          --table - --threads 0              | --threads
          """)
  void refusesOptionsThatMakeNoSense(String options, String words) {
    merge(List.of(options.split(" "))).fails(2, words);
  }

  @Test
  void oneTraceNeedsFill() {
    Cli.run("merge", loads, "--table", "-").fails(2, "two traces", "--estimate");
    assertThat(Cli.run("merge", loads, "--table", "-", "--fill").succeeds().out()).hasLineCount(9);
  }

  @Test
  void summarySaysHowMuchOfTheBaseWasFilled() {
    TraceBuilder rotating = new TraceBuilder("PAPI_TOT_INS", "PAPI_LD_INS");
    RankBuilder rank = rotating.rank(1).call("MPI_Barrier", "step");
    for (long count : new long[] {10, 10, 10, -1}) {
      rank.compute(count < 0 ? 2000 : 1000, 5000, count).call("MPI_Barrier", "step");
    }

    Cli result = Cli.run("merge", rotating.write(loads), "--fill", "--json", "-").succeeds();
    JsonObject json = JsonParser.parseString(result.out()).getAsJsonObject();
    assertThat(result.err()).contains("estimates in 25.0 % of its bursts, which take 40.0 %");
    assertThat(json.getAsJsonObject("base").getAsJsonObject("estimated").get("bursts").getAsInt())
        .isEqualTo(1);
  }

  @Test
  void replacesAnOutputOnlyWithForce() throws IOException {
    Path labels = Files.writeString(folder.resolve("m.pcf"), "mine");

    merge("-o", folder.resolve("m.prv")).fails(1, "m.pcf: this file exists", "--force");
    assertThat(labels).hasContent("mine");
    merge("-o", folder.resolve("m.prv"), "--force").succeeds();
    assertThat(labels).content().contains("PAPI_DP_OPS");
  }

  @Test
  void neverReplacesAnInput() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), flops);
    List<List<Object>> attempts =
        List.of(
            List.of("-o", loads),
            List.of("-o", folder.resolve("loads.prv.gz")),
            List.of("--table", link),
            List.of("--json", folder.resolve("flops.row")));

    for (List<Object> attempt : attempts) {
      merge(attempt, "--force").fails(1, "would replace an input");
    }
    assertThat(column(table(), "PAPI_LD_INS")).startsWith("10");
  }

  @Test
  void refusesTwoOutputsWithOneName() {
    Path csv = folder.resolve("t.csv");

    merge("--table", csv, "--pairs", csv).fails(1, "two outputs");
  }

  @Test
  void refusesTheSameTraceTwice() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("again.prv"), loads);

    Cli.run("merge", loads, loads, "--table", "-").fails(1, "loads.prv", "twice");
    Cli.run("merge", loads, link, "--table", "-").fails(1, "again.prv");
  }

  @Test
  void runsThatWereMixedUpWriteNothing() {
    Path out = folder.resolve("out");

    SmallRuns.write(flops, "PAPI_DP_OPS", 7, 3, "MPI_Barrier");
    merge("-o", out.resolve("m.prv")).fails(1, "loads.prv", "flops.prv", "ranks");
    SmallRuns.write(flops, "PAPI_DP_OPS", 7, 2, "MPI_Bcast");
    merge("-o", out.resolve("m.prv"), "--json", out.resolve("s.json")).fails(3, "--min-match");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void sameCallsWithOtherWorkEndTheSummaryWithAWarning() {
    TraceBuilder other = new TraceBuilder("PAPI_TOT_INS", "PAPI_DP_OPS");
    for (int task = 1; task <= 2; task++) {
      RankBuilder rank = other.rank(task).call("MPI_Init");
      for (int burst = 1; burst <= 4; burst++) {
        String call = burst == 4 ? "MPI_Finalize" : "MPI_Barrier";
        rank.compute(9000, 9_000_000, 7).call(call, "MPI_Barrier site " + burst);
      }
    }
    other.write(flops);

    Cli result = merge("--table", folder.resolve("t.csv")).succeeds();
    assertThat(result.err()).startsWith("warning: ");
    assertThat(result.out()).contains("WARNING   Run 2 does other work");
  }

  @Test
  void namesBadFoldersAndRanks() {
    merge("--table", "-", "--tmp", folder.resolve("none")).fails(1, "none", "--tmp");
    merge("--table", loads.resolve("t.csv")).fails(1, "t.csv: cannot be written");
    merge("--table", "-", "--ranks", "3-4").fails(1, "there are 2 ranks");
  }

  @Test
  void labelsCannotSteerTheTerminal() {
    SmallRuns.write(flops, "RED\u001b_31m", 7);

    assertThat(merge("--table", folder.resolve("t.csv")).succeeds().out())
        .contains("RED\\x1b_31m")
        .doesNotContain("\u001b");
    assertThat(Cli.run("info", "no\u001b[2J.prv").fails(1).err()).doesNotContain("\u001b");
  }
}
