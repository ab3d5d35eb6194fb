package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetCommandTest {
  private static final Path LTS = ProjectFiles.testdata("lts");
  private static final Path STREAM = ProjectFiles.testdata("programs/stream");

  @TempDir Path folder;

  @Test
  void foldersBecomeOneTableWithItsDescription() throws IOException {
    Path table = folder.resolve("data.csv");
    String summary = Cli.run("dataset", LTS, "triad=" + STREAM, "-o", table).succeeds().out();
    List<String> lines = Files.readAllLines(table);

    assertThat(lines.get(0))
        .startsWith("application,site,task,thread,burst_id,")
        .doesNotContain("@");
    assertThat(lines.stream().skip(1).map(line -> line.split(",")[0]).distinct())
        .containsExactly("lts", "triad");
    assertThat(lines.stream().map(line -> List.of(line.split(",")).subList(0, 5)))
        .doesNotHaveDuplicates();
    assertThat(summary).contains("unconfirmed", "Empty for triad: PAPI_L3_TCM");
    assertThat(folder.resolve("data.csv.description.json")).content().contains("ops_cyc.prv.gz");
    Cli.run("dataset", LTS, "-o", table).fails(1, "--force");
  }

  @Test
  void standardOutputHoldsOnlyTheTableWhateverTheThreads() {
    Cli one =
        Cli.run("dataset", LTS, "--max-per-site=20", "--seed=7", "--threads=1", "-o", "-")
            .succeeds();

    assertThat(one.out()).startsWith("application,").doesNotContain("unconfirmed");
    assertThat(one.err()).contains("unconfirmed");
    assertThat(Cli.run("dataset", LTS, "--max-per-site=20", "--seed=7", "--threads=3").out())
        .isEqualTo(one.out());
  }

  @Test
  void theSummaryTellsTheInputsOfOneApplicationApart() {
    Cli result = Cli.run("dataset", "one=" + LTS.resolve("ins_mix.prv.gz"), "one=" + STREAM);

    assertThat(result.succeeds().err())
        .contains("one (input 1) ", "Empty for one (input 2): PAPI_L3_TCM");
  }

  @Test
  void estimatesAddRowsAndIntervals() {
    String estimated = Cli.run("dataset", LTS, "--estimate").succeeds().out();

    assertThat(estimated.lines().findFirst().orElseThrow())
        .contains(",estimated,", "PAPI_DP_OPS_low,PAPI_DP_OPS_high");
    assertThat(estimated.lines().count())
        .isGreaterThan(Cli.run("dataset", LTS).out().lines().count());
  }

  @Test
  void earlierMergeBesideItsRunsIsLeftOut() throws IOException {
    Path program = Files.createDirectory(folder.resolve("n=64"));
    for (String counter : List.of("PAPI_LD_INS", "PAPI_SR_INS")) {
      TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
      trace.rank(1).call("MPI_Init").compute(50_000, 100_000, 7).call("MPI_Finalize");
      trace.write(program.resolve(counter + ".prv"));
    }
    String before = Cli.run("dataset", program).succeeds().out();
    Cli.run(
            "merge",
            program.resolve("PAPI_LD_INS.prv"),
            program.resolve("PAPI_SR_INS.prv"),
            "-o",
            program.resolve("A.prv"))
        .succeeds();
    Cli after = Cli.run("dataset", program);

    assertThat(before).contains("\nn=64,");
    assertThat(after.out()).isEqualTo(before);
    assertThat(after.err()).contains("A.prv is left out");
  }

  @Test
  void mistakesNameTheirCauseAndLeaveNoFile() {
    Path table = folder.resolve("data.csv");
    Cli.run("dataset", folder.resolve("absent")).fails(1, "absent", "no such folder");
    Cli.run("dataset", folder).fails(1, "no trace");
    Cli.run("dataset", Cli.traces("lts")).fails(1, "not a folder");
    Cli.run("dataset", LTS, LTS).fails(2, "NAME=FOLDER");
    Cli.run("dataset", LTS, "--seed=2").fails(2, "--max-per-site");
    Cli.run("dataset", LTS, "--min-duration=100s", "-o", table)
        .fails(1, "no burst is fit", "short");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aTraceAndAFolderMayBeInputsOfOneApplication() {
    String[] rows =
        Cli.run("dataset", STREAM, "stream=" + Cli.traces("lts").get(0), "-q")
            .succeeds()
            .out()
            .split("\n", -1);

    assertThat(rows[0]).endsWith(",duration_ns,ranks,input,phase");
    assertThat(rows[1]).matches("stream,.*,4,1,\\d+");
    assertThat(rows[rows.length - 2]).matches("stream,.*,4,2,\\d+");
  }
}
