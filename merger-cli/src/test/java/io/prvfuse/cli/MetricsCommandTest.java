package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.prvfuse.cli.internal.terminal.MetricsText;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricsCommandTest {
  @TempDir Path folder;
  private List<Path> runs;

  @BeforeEach
  void writeRuns() {
    TraceBuilder base = new TraceBuilder("PAPI_TOT_INS", "PAPI_LD_INS");
    base.rank(1).call("MPI_Init").compute(1000, 10_000, 200).call("MPI_Barrier", "solve\u001b[2J");
    base.rank(1).compute(3000, 50_000, 0).call("MPI_Finalize");
    TraceBuilder other = new TraceBuilder("PAPI_TOT_INS", "PAPI_DP_OPS");
    other.rank(1).call("MPI_Init").compute(2000, 10_000, 600).call("MPI_Barrier", "solve\u001b[2J");
    other.rank(1).compute(3000, 50_000, -1).call("MPI_Finalize");
    runs = List.of(base.write(folder.resolve("a.prv")), other.write(folder.resolve("b.prv")));
  }

  @Test
  void peopleSeeValuesCoverageMarksAssumptionsAndLacks() {
    assertThat(Cli.run("metrics", runs).succeeds().out())
        .containsOnlyOnce("for lack of")
        .contains("Assuming all flops are in double precision.", "--all-notes");
    String out = Cli.run("metrics", runs, "--all-notes", "--only-confirmed").succeeds().out();

    assertThat(out.replaceAll(" +", " "))
        .contains(
            "flops_per_second * 600 M (25%) n/a 600 M\n",
            "flops_per_load * 3.00 (25%) n/a 3.00\n",
            "Assuming all flops are in double precision: flops,",
            "Left out for lack of PAPI_TOT_CYC: ipc, clock_rate.")
        .doesNotContain("\u001b");
  }

  @Test
  void scriptsGetARowForEachGroupAndMetric() {
    Cli csv =
        Cli.run(
            "metrics",
            runs,
            "--by=rank",
            "--metrics=flops_per_load",
            "--format=csv",
            "--only-confirmed");

    assertThat(csv.succeeds().out().lines())
        .containsExactly(
            "appl,task,bursts,compute_ns,time_percent,metric,value,covered_bursts,"
                + "coverage_percent,source,estimated_percent,assumes,other_work_percent,tail_value,load_balance,site,first_ns,last_ns",
            "1,1,2,4000,100.0,flops_per_load,3.0,1,25.0,cross-run,0.0,"
                + "all flops are in double precision,0.0,,,,100,4200");
  }

  @Test
  void anotherProgramIsShownBesideTheFirstAndNotMergedIntoIt() {
    String out =
        Cli.run("metrics", runs, "--by=function", "--only-confirmed", "--against", runs.get(1))
            .succeeds()
            .out();

    assertThat(out.replaceAll(" +", " "))
        .contains(
            "compute time 4.00 us -> 5.00 us", "600 M (25%) -> 300 M (40%)", "3.00 (25%) -> n/a");
    Cli.run("metrics", runs, "--by=burst", "--against", runs.get(1)).fails(2, "--against");
    Cli.run("metrics", runs, "--by=rank", "--caller-level=2").fails(2, "--caller-level");
  }

  @Test
  void siteJoinsTheRegionsToTheBurstsOfEveryRun() {
    String regions = Cli.run("metrics", runs, "--metrics=flops", "--format=csv").succeeds().out();
    List<String> sites =
        regions.lines().skip(1).map(row -> row.replaceAll(".*,(s\\w+),.*", "$1")).toList();

    assertThat(sites).hasSize(2).doesNotHaveDuplicates().allMatch(site -> site.matches("s\\w{12}"));
    for (Path run : runs) {
      assertThat(Cli.run("bursts", run, "-o", "-").out())
          .containsSubsequence(",site", sites.get(1), sites.get(0));
    }
  }

  @Test
  void burstRowsEqualThoseOfMerge() throws IOException {
    Path own = folder.resolve("own.metrics");
    Files.writeString(
        own, "prvfuse-metrics 1\nmetric mine = flops / instructions", StandardCharsets.UTF_16);
    String rows =
        Cli.run(
                "metrics",
                runs,
                "--by=burst",
                "--format=csv",
                "--only-confirmed",
                "--definitions",
                own)
            .succeeds()
            .out();

    assertThat(rows.lines().toList())
        .satisfiesExactly(
            head ->
                assertThat(head)
                    .endsWith(
                        ",flops_per_load,instructions,mine,cross_run_metrics,estimated_metrics"),
            first ->
                assertThat(first)
                    .endsWith(",3.0,10000.0,0.06,flops_per_second flops_per_load mine,"),
            second -> assertThat(second).endsWith(",,50000.0,,,"));
    assertThat(
            Cli.run(
                    "merge",
                    runs,
                    "--table=-",
                    "--metrics",
                    "--only-confirmed",
                    "--definitions",
                    own)
                .out())
        .isEqualTo(rows);
    Cli.run("metrics", runs, "--definitions", own, "-fo", own, "--format=csv")
        .fails(1, "would replace an input");
  }

  @Test
  void runsThatDoOtherWorkAreEstimatedUnlessOnlyConfirmedValuesAreWanted() {
    List<Path> gromacs =
        Stream.of("ins_mix", "ops")
            .map(set -> ProjectFiles.testdata("programs/gromacs/" + set + ".prv.gz"))
            .toList();
    String[] best = totalOf("flops_per_second", Cli.run("metrics", gromacs));
    String[] measured =
        totalOf("flops_per_second", Cli.run("metrics", gromacs, "--only-confirmed"));

    // The base was recorded with its flops too, and did 37.4 k a second.
    assertThat(best[1]).isEqualTo("*~");
    assertThat(Double.parseDouble(best[2])).isCloseTo(37.4, withinPercentage(5));
    assertThat(best[3]).isEqualTo("k");
    assertThat(measured[1]).isEqualTo("*");
    assertThat(measured[4]).matches("\\(\\d\\d%\\)");
  }

  private static String[] totalOf(String metric, Cli result) {
    return result
        .succeeds()
        .out()
        .lines()
        .filter(line -> line.startsWith(metric + " "))
        .findFirst()
        .orElseThrow()
        .split(" +", -1);
  }

  @Test
  void anyCounterOrTermIsAMetric() {
    String out =
        Cli.run("metrics", runs, "--metrics=instructions,papi_ld_ins,loads").succeeds().out();

    assertThat(out.replaceAll(" +", " "))
        .contains("instructions 60.0 k", "PAPI_LD_INS 200", "loads 200");
    Cli.run("metrics", runs, "--metrics=PAPI_SR_INS").fails(2, "no metric", "PAPI_DP_OPS");
  }

  @Test
  void nativeNamesServeIpcAndStallsAndALackOfCallersIsSaid() {
    TraceBuilder trace =
        new TraceBuilder("INST_RETIRED:ANY_P", "CPU_CLK_UNHALTED:THREAD_P", "RESOURCE_STALLS");
    trace.rank(1).call("MPI_Init").compute(1000, 3000, 2000, 500).call("MPI_Finalize");
    Cli result =
        Cli.run("metrics", trace.write(folder.resolve("native.prv")), "--caller-level=2")
            .succeeds();

    assertThat(result.out().replaceAll(" +", " ")).contains("ipc 1.50", "stall_share 0.250");
    assertThat(result.err()).contains("names no callers");
    assertThat(Cli.run("metrics", runs, "--caller-level=2").err()).doesNotContain("callers");
  }

  @Test
  void aFewStrayCallersDoNotHideTheLackOfThem() {
    Cli result = Cli.run("metrics", ProjectFiles.testdata("gromacs/run1.prv.gz"), "--by=function");

    assertThat(result.succeeds().err())
        .containsPattern("names no callers for 9\\d % of the compute time");
  }

  @Test
  void anEmptySelectionIsSaidAndHasNoTimes() {
    Cli result = Cli.run("metrics", runs, "--to=1ns").succeeds();

    assertThat(result.err()).contains("no burst is selected");
    assertThat(result.out()).containsPattern("first runs at +n/a");
  }

  @Test
  void mistakesAreNamed() {
    Cli.run("metrics", runs, "--metrics=ipc").fails(1, "ipc lacks PAPI_TOT_CYC");
    Cli.run("metrics", runs, "--metrics=icp").fails(2, "no metric \"icp\"", "ipc, flops");
    Cli.run("metrics", runs, "--machine=power").fails(2, "a64fx, power9, power10, x86 or a file");
    Cli.run("metrics", runs, "--by=rank", "--top=2").fails(2, "--by region");
    Cli.run("metrics", runs, "--definitions", runs.get(0))
        .fails(1, "a.prv:2:", "prvfuse-metrics 1");
    Cli.run("merge", runs, "--table=-", "--machine=x86").fails(2, "need --metrics");
  }

  @ParameterizedTest
  @CsvSource({
    "0,0",
    "2,2.00",
    "999.6,1.00 k",
    "-12345678,-12.3 M",
    "0.00123,0.00123",
    "1e-4,1.00e-04",
    "1e30,1.00e+30"
  })
  void numbersHaveThreeDigits(double value, String text) {
    assertThat(MetricsText.number(value)).isEqualTo(text);
  }
}
