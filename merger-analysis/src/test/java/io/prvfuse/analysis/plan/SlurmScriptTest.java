package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private String library = "libmpitrace.so";
  private ExtraeTemplate template = ExtraeTemplate.standard();
  private final Map<String, String> variables = new HashMap<>();

  @BeforeEach
  void setUp() throws IOException {
    plan = Files.createDirectories(folder.resolve("my $plan's"));
    for (int run = 1; run <= 2; run++) {
      Files.writeString(
          plan.resolve(Plan.configName(run)), PLAN.config(run, ExtraeTemplate.standard()));
    }
    // Slurm runs a copy of the script, so the script cannot find the plan through its own path.
    tool("sbatch", "cp \"$1\" spooled; shift; exec bash spooled \"$@\"");
    tool("srun", "[[ $1 != -* ]] || { echo \"$1\" >> srun.log; shift; }; exec \"$@\"");
    tool("prvfuse", "echo \"$*\" > merge.log");
    tool("papi_event_chooser", "exit 0");
    tool(
        "app",
        """
        printf '[%s]' "${LD_PRELOAD##*/}" "$@" >> app.log
        echo "${EXTRAE_SKIP_AUTO_LIBRARY_INITIALIZE-unset}" > skip.log
        record "$(basename "$EXTRAE_CONFIG_FILE" .xml)"
        """);
    // As in Extrae 4, native counters have their own types, and a rejected one has no values.
    tool(
        "record",
        """
        for name in $(grep -o 'PAPI_TOT_INS,[A-Z_]*' my*/$1.xml | tr , ' '); do
          [[ $name = PAPI_* ]] && type=42000050 || type=44224275
          echo "7  $type $name [a counter]" >> $1.pcf
          [[ -e rejects-$name ]] || echo "2:1:1:1:1:5:$type:9" >> $1.prv
        done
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

  @ParameterizedTest
  @CsvSource({
    "'', .",
    "<final-directory enabled='yes'>my files</final-directory>, my files",
    "<temporal-directory enabled='yes'>$SCRATCH$</temporal-directory>, scratch",
    "<final-directory enabled='no'>elsewhere</final-directory>, ."
  })
  void mpi2prvMakesTheTraceWhereExtraeDoesNot(String setting, String intermediate)
      throws Exception {
    template =
        ExtraeTemplate.parse(
            "<trace><storage enabled='yes'>" + setting + "</storage></trace>", Path.of("t.xml"));
    variables.put("SCRATCH", "scratch");
    Files.createDirectories(folder.resolve(intermediate));
    tool("app", "echo mpit > \"$1/$(basename \"$EXTRAE_CONFIG_FILE\" .xml).mpits\"");
    tool("mpi2prv", "[[ $1 = -f && -s $2 && $3 = -o ]] && record ${4%.prv}");

    assertThat(submit(List.of("app", intermediate))).isZero();
    assertThat(folder.resolve("merge.log")).exists();
  }

  @Test
  void anEarlierJobsFilesDoNotBecomeTheTrace() throws Exception {
    Files.writeString(folder.resolve("run1.mpits"), "old");
    tool("app", "exit 0");
    tool("mpi2prv", "record ${4%.prv}");

    assertThat(submit(List.of("app"))).isOne();
    assertThat(folder.resolve("job.log")).content().contains("neither run1.prv nor ./run1.mpits");
  }

  @ParameterizedTest
  @CsvSource({
    "libmpitrace.so, 1",
    "libompitracef-4.2.15.so, 1",
    "libmpigaspitrace.so, 1",
    "libomptrace.so, unset",
    "libseqtrace.so, unset"
  })
  void onlyAnMpiLibraryWaitsForMpiInit(String name, String skip) throws Exception {
    library = name;

    assertThat(submit(List.of("app"))).isZero();
    assertThat(folder.resolve("skip.log")).hasContent(skip);
  }

  @ParameterizedTest
  @CsvSource({"A, PAPI_TOT_INS [a counter]", "PAPI_TOT_INS, A [a counter]"})
  void aRunThatLacksACounterIsTheLast(String rejected, String held) throws Exception {
    Files.createFile(folder.resolve("rejects-" + rejected));

    assertThat(submit(List.of("app"))).isOne();
    assertThat(folder.resolve("job.log"))
        .content()
        .contains("run1.prv should hold the counters PAPI_TOT_INS A, and holds " + held);
    assertThat(folder.resolve("run2.prv")).doesNotExist();
  }

  @Test
  void srunGetsTheJobsCpusPerTask() throws Exception {
    variables.put("SLURM_CPUS_PER_TASK", "4");

    assertThat(submit(List.of("app"))).isZero();
    assertThat(folder.resolve("srun.log")).hasContent("--cpus-per-task=4\n--cpus-per-task=4");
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
        PLAN.script(new JobSettings(plan, command, library, List.of("--metrics")), template));
    Files.write(Files.createDirectories(folder.resolve("lib")).resolve(library), new byte[0]);
    ProcessBuilder job =
        new ProcessBuilder(folder.resolve("bin/sbatch").toString(), script.toString());
    job.command().addAll(List.of(arguments));
    job.environment().clear();
    job.environment().putAll(variables);
    job.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    job.environment().put("EXTRAE_HOME", folder.toString());
    return job.directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("job.log").toFile())
        .start()
        .waitFor();
  }
}
