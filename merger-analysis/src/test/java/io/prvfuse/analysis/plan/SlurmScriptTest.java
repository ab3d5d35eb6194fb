package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;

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

/** Runs the script against stand-ins for Slurm, Extrae and prvfuse. */
class SlurmScriptTest {
  private static final Plan PLAN = new Planner().counters(List.of("A", "B")).perRun(2).plan();
  private static final List<String> ODD_WORDS =
      List.of("a b", "it's", "$(touch hit)", "`touch hit`", "*", "", "x\r\n#SBATCH -N9", "%s\\");

  @TempDir Path folder;
  private Path plan;

  @BeforeEach
  void setUp() throws IOException {
    plan = Files.createDirectories(folder.resolve("my $plan's"));
    for (int run = 1; run <= 2; run++) {
      Files.writeString(
          plan.resolve(Plan.configName(run)), PLAN.config(run, ExtraeTemplate.standard()));
    }
    Files.createFile(Files.createDirectories(folder.resolve("lib")).resolve("libmpitrace.so"));
    // Slurm runs a copy of the script, so the script cannot find the plan through its own path.
    tool("sbatch", "cp \"$1\" spooled; shift; exec bash spooled \"$@\"");
    tool("srun", "exec \"$@\"");
    tool("prvfuse", "echo \"$*\" > merge.log");
    tool("papi_event_chooser", "exit 0");
    tool(
        "app",
        """
        printf '[%s]' "${LD_PRELOAD##*/}" "$@" >> app.log
        echo trace > "$(grep -o 'run[0-9]*[.]prv' "$EXTRAE_CONFIG_FILE")"
        """);
  }

  @Test
  void recordsEveryRunAndMergesThem() throws Exception {
    List<String> command = Stream.concat(Stream.of("app"), ODD_WORDS.stream()).toList();

    assertThat(submit(command)).isZero();
    String once = "[libmpitrace.so][" + String.join("][", ODD_WORDS) + "]";
    assertThat(Files.readString(folder.resolve("app.log"))).isEqualTo(once + once);
    assertThat(folder.resolve("merge.log"))
        .hasContent("merge run1.prv run2.prv -o merged.prv --table merged.csv --metrics");
    assertThat(folder.resolve("hit")).doesNotExist();
    assertThat(Files.readString(folder.resolve("spooled"))).doesNotContain("\r", "\n#SBATCH -N");
  }

  @Test
  void theProgramMayBeNamedAtSubmission() throws Exception {
    assertThat(submit(List.of())).isOne();
    assertThat(folder.resolve("job.log")).content().contains("name the program");
    assertThat(submit(List.of(), "app", "-n", "1 2")).isZero();
    assertThat(folder.resolve("app.log")).content().endsWith("[-n][1 2]");
  }

  @Test
  void anOldTraceStopsTheJobBeforeAnyRun() throws Exception {
    Files.writeString(folder.resolve("run2.prv"), "old");

    assertThat(submit(List.of("app"))).isOne();
    assertThat(folder.resolve("job.log")).content().contains("run2.prv exists");
    assertThat(folder.resolve("app.log")).doesNotExist();
  }

  @Test
  void aSetThatTheNodeRefusesStopsTheJobBeforeAnyRun() throws Exception {
    tool("papi_event_chooser", "[ $3 = A ] || ! echo \"Event B can't be counted with others -8\"");

    assertThat(submit(List.of("app"))).isOne();
    assertThat(folder.resolve("job.log")).content().contains("cannot count PAPI_TOT_INS B");
    assertThat(folder.resolve("app.log")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"exit 7,7", "exit 0,1"})
  void aRunWithoutATraceIsNotMerged(String program, int exitCode) throws Exception {
    tool("app", program);

    assertThat(submit(List.of("app"))).isEqualTo(exitCode);
    assertThat(folder.resolve("merge.log")).doesNotExist();
  }

  private void tool(String name, String body) throws IOException {
    Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
    assertThat(Files.writeString(file, "#!/bin/bash\n" + body).toFile().setExecutable(true))
        .isTrue();
  }

  private int submit(List<String> command, String... arguments) throws Exception {
    Path script = plan.resolve("record.sbatch");
    Files.writeString(
        script,
        PLAN.script(new JobSettings(plan, command, "libmpitrace.so", List.of("--metrics"))));
    ProcessBuilder job =
        new ProcessBuilder(folder.resolve("bin/sbatch").toString(), script.toString());
    job.command().addAll(List.of(arguments));
    job.environment().clear();
    job.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    job.environment().put("EXTRAE_HOME", folder.toString());
    return job.directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("job.log").toFile())
        .start()
        .waitFor();
  }
}
