package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCommandTest {
  @TempDir Path folder;

  @Test
  void writesAConfigurationForEachRunAndAScript() {
    List<Object> plan =
        List.of("plan", "--metrics=ipc,loads_per_store", "--per-run=3", "--no-check", "-o", folder);

    assertThat(Cli.run(plan, "--", "./app", "-n", "a b").succeeds().out())
        .contains(
            "Run 1: PAPI_TOT_INS, PAPI_LD_INS, PAPI_SR_INS\nRun 2: PAPI_TOT_INS, PAPI_LD_INS, PAPI_TOT_CYC\n",
            "run 1 shares PAPI_LD_INS with run 2",
            "The sets are unchecked");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("run1.xml", "run2.xml", "record.sbatch");
    assertThat(folder.resolve("record.sbatch")).content().contains("(./app -n 'a b')");
    Cli.run(plan).fails(1, "--force");
    Cli.run(plan, "-f", "--template", folder.resolve("run1.xml"))
        .fails(1, "would replace an input");
  }

  @Test
  void theLineToSubmitCanBePasted() {
    Path plan = folder.resolve("my plan");

    assertThat(Cli.run("plan", "--metrics=ipc", "--no-check", "-o", plan).succeeds().out())
        .contains("--time=MINUTES '" + plan + "/record.sbatch' ./program");
  }

  @Test
  void scriptsGetTheSetsAlone() {
    assertThat(
            Cli.run("plan", "--metrics=ipc", "--no-check", "--format=csv").succeeds().out().lines())
        .containsExactly("run,counters,metrics", "1,PAPI_TOT_INS PAPI_TOT_CYC,ipc");
  }

  @Test
  void mistakesAreNamed() {
    Cli.run("plan", "--counters=all").fails(2, "--metrics all");
    Cli.run("plan", "--counters=PAPI_TOT_CYK").fails(1, "Did you mean PAPI_TOT_CYC?");
    Cli.run("plan").fails(2, "--metrics or --counters");
    Cli.run("plan", "--metrics=ipc", "--per-run=9").fails(2, "from 2 to 8");
    Cli.run("plan", "--metrics", "ipc", "flops").fails(2, "Put commas between");
    Cli.run("plan", "--metrics=ipc", "--avail", folder).fails(1, "folder");
  }
}
