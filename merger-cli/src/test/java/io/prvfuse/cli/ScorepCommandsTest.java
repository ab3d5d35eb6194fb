package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on Score-P's archives. */
class ScorepCommandsTest {
  private static final Path INS_MIX = ProjectFiles.testdata("scorep/ins_mix");
  private static final Path OPS_SET = ProjectFiles.testdata("scorep/ops_set/traces.otf2");
  private static final Path PRV = Cli.traces("lulesh").get(0);

  @TempDir Path folder;

  private Cli merge(Object... options) {
    return Cli.run("merge", INS_MIX, OPS_SET, List.of(options));
  }

  @Test
  void mergeWritesAnArchiveThatOpensWithItsStatuses() {
    Path merged = folder.resolve("merged/traces.otf2");
    Path report = folder.resolve("merged.html");

    merge("-o", merged, "--table", folder.resolve("merged.csv"), "--report", report).succeeds();

    assertThat(Cli.run("bursts", merged.getParent(), "-o", "-").succeeds().out())
        .contains("PAPI_DP_OPS", "status@2", "confirmed");
    assertThat(report).content().contains("ops_set");
    assertThat(merged.getParent().toFile().list())
        .containsExactlyInAnyOrder("traces", "traces.def", "traces.otf2");
  }

  @ParameterizedTest
  @CsvSource({
    "info, PAPI_VEC_DP",
    "metrics --by function, CalcHourglassControlForElems",
    "validate, PAPI_TOT_INS",
    "noise, PAPI_TOT_INS"
  })
  void commandTakesAnArchiveByItsFolderOrItsFile(String command, String word) {
    assertThat(Cli.run(List.of(command.split(" ")), INS_MIX, OPS_SET).succeeds().out())
        .contains(word);
  }

  @Test
  void datasetFindsTheArchivesInAProgramsFolder() {
    assertThat(Cli.run("dataset", INS_MIX.getParent(), "-o", "-").succeeds().out())
        .contains("PAPI_DP_OPS", "PAPI_L1_DCM");
  }

  @Test
  void adviceNamesTheFormatOfTheRuns() {
    assertThat(merge().succeeds().out()).contains("Add -o OUT/traces.otf2");
  }

  @Test
  void everyStepOfAJobArrayTakesArchives() {
    Path jobs = folder.resolve("jobs");
    Path joined = folder.resolve("joined.csv");
    Path single = folder.resolve("single.csv");

    assertThat(Cli.run("index", INS_MIX).succeeds().out()).contains("needs no index");
    for (String step : List.of("1", "2", "join")) {
      merge("--table", joined, "--job-array", jobs, "--parts=2", "--step", step).succeeds();
    }

    merge("--table", single).succeeds();
    assertThat(joined).hasSameBinaryContentAs(single);
  }

  @Test
  void formatsDoNotMix() {
    Cli.run("merge", INS_MIX, PRV).fails(1, PRV.toString(), "two different tracers");
    merge("-o", folder.resolve("m.prv")).fails(1, "m.prv", "ends in .otf2");
    Cli.run("merge", Cli.traces("lts"), "-o", folder.resolve("m.otf2")).fails(1, "ends in .prv");
    merge("--views", folder.resolve("views")).fails(2, "--views are for Paraver");

    assertThat(folder).isEmptyDirectory();
    assertThat(Cli.run("info", INS_MIX, PRV).succeeds().out()).contains("traces.otf2", ".prv.gz");
  }

  @Test
  void forceReplacesAnArchiveAndNothingElse() throws IOException {
    Path merged = folder.resolve("traces.otf2");
    Path notes = Files.createDirectory(folder.resolve("traces")).resolve("notes.txt");
    Files.writeString(notes, "mine");
    merge("-o", merged, "--force").fails(1, "not part of an OTF2 archive");
    Files.delete(notes);
    Files.delete(notes.getParent());

    merge("-o", merged).succeeds();
    merge("-o", merged).fails(1, "exists", "--force");
    Files.writeString(notes, "mine");
    merge("-o", merged, "--force").fails(1, "notes.txt");
    Files.move(notes, notes.resolveSibling("99.evt"));
    merge("-o", merged, "--force", "--keep-duplicates").succeeds();

    assertThat(Cli.run("info", merged).succeeds().out()).contains("PAPI_TOT_INS@2");
    assertThat(folder.toFile().list()).hasSize(3);
    assertThat(folder.resolve("traces").toFile().list()).hasSize(16);
    Cli.run("merge", folder, OPS_SET, "-o", merged, "--force").fails(1, "replace an input");
    Cli.run("bursts", folder, "-o", folder.resolve("traces/0.evt"), "--force").fails(1, "an input");
  }

  @Test
  void plannedJobRecordsEachSetInAFolderOfItsOwnAndMerges() throws IOException {
    Cli.run(
            List.of("plan --tracer scorep --counters PAPI_LD_INS,PAPI_DP_OPS".split(" ")),
            List.of("--per-run", 2, "--no-check", "-o", folder, "--", "./app"))
        .succeeds();
    program("srun", "exec \"$@\"");
    program("prvfuse", "printf '%s\\n' \"$@\" >merge");
    // Like Score-P, it ignores the counters that it lacks, and writes a trace only on request.
    program(
        "app",
        """
        [[ $SCOREP_ENABLE_TRACING == true ]] || exit 0
        echo "$SCOREP_EXPERIMENT_DIRECTORY $SCOREP_METRIC_PAPI" >>runs
        [[ $SCOREP_METRIC_PAPI == *DP_OPS* && -z ${NO_OPS-} ]] && set=ops_set || set=ins_mix
        cp -R "%s/$set" "$SCOREP_EXPERIMENT_DIRECTORY"
        """
            .formatted(INS_MIX.getParent()));

    assertThat(job("")).isEmpty();
    assertThat(Files.readAllLines(folder.resolve("runs")))
        .extracting(line -> line.replaceFirst("run[12] ", ""))
        .containsExactlyInAnyOrder("PAPI_TOT_INS,PAPI_LD_INS", "PAPI_TOT_INS,PAPI_DP_OPS");
    Cli.run(
            Files.readAllLines(folder.resolve("merge")).stream()
                .map(word -> word.contains(".") ? folder.resolve(word) : word)
                .toList())
        .succeeds();
    assertThat(folder.resolve("merged/traces.otf2")).exists();
    assertThat(job("")).contains("run1 exists");
    assertThat(job("rm -r run1 run2 merged; NO_OPS=1")).contains("lacks the counter PAPI_DP_OPS");
  }

  private void program(String name, String script) throws IOException {
    Files.writeString(folder.resolve(name), "#!/bin/bash\n" + script).toFile().setExecutable(true);
  }

  private String job(String before) throws IOException {
    Process job =
        new ProcessBuilder("bash", "-c", before + " PATH=$PWD:$PATH bash record.sbatch")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(job.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
