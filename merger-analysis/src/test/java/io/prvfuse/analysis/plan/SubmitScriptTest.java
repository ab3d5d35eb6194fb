package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a job array's submit.sh against stand-ins for sbatch and scontrol. */
class SubmitScriptTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "--time=5, true",
    "--mem-bind=local, true",
    "--mem-per-cpu=1G, false",
    "--mem-per-gpu 1G, false",
    "--mem 9G, false"
  })
  void memoryIsAskedForUnlessTheUserDoes(String options, boolean asked) throws Exception {
    assertThat(submit(3, options)).isZero();

    assertThat(calls()).hasSize(3).allMatch(call -> call.contains("--mem=4G") == asked);
    assertThat(folder.resolve("part.sbatch")).content().doesNotContain("--mem");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --time=5                         | ''
          --dependency=afterok:7 --time=5  | afterok:7,
          --depend afterok:7 --time=5      | afterok:7,
          -d afterok:7                     | afterok:7,
          -dsingleton                      | singleton,
          --dependency=afterok:7?afterok:8 | ''
          """)
  void eachJobWaitsForTheOneBeforeAndForWhatTheUserNames(String options, String kept)
      throws Exception {
    assertThat(submit(3, options)).isZero();

    assertThat(calls().get(0)).endsWith(options + " --array=1-1 index.sbatch");
    assertThat(calls().get(1)).endsWith(" --dependency=" + kept + "afterany:1 part.sbatch");
    assertThat(calls().get(2)).endsWith(" --dependency=" + kept + "afterany:2 join.sbatch");
  }

  @ParameterizedTest
  @CsvSource({"1001, --time=5, allows 1000 parts", "3, --array=1-2, --only"})
  void whatSlurmWouldGetWrongIsRefusedBeforeAnyJob(int parts, String options, String message)
      throws Exception {
    assertThat(submit(parts, options)).isOne();

    assertThat(folder.resolve("said")).content().contains(message);
    assertThat(folder.resolve("calls")).doesNotExist();
  }

  @Test
  void theLargestArrayIsSubmitted() throws Exception {
    assertThat(submit(1000, "--time=5")).isZero();

    assertThat(calls().get(1)).contains("--array=1-1000");
  }

  private List<String> calls() throws IOException {
    return Files.readAllLines(folder.resolve("calls"));
  }

  private int submit(int parts, String options) throws Exception {
    JobArray array =
        new JobArray(folder, folder, parts, List.of(Path.of("a.prv")), List.of(), List.of());
    for (Map.Entry<String, String> script : array.scripts().entrySet()) {
      Files.writeString(folder.resolve(script.getKey()), script.getValue());
    }
    tool("sbatch", "echo \"$*\" >> calls; wc -l < calls");
    tool("scontrol", "echo 'MaxArraySize            = 1001'");
    tool("prvfuse", "exit 0");
    ProcessBuilder shell = new ProcessBuilder("bash", JobArray.SUBMIT);
    shell.command().addAll(List.of(options.split(" ")));
    shell.environment().clear();
    shell.environment().put("PATH", folder + ":" + System.getenv("PATH"));
    return shell
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("said").toFile())
        .start()
        .waitFor();
  }

  private void tool(String name, String body) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "#!/bin/bash\n" + body);
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }
}
