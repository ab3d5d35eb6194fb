package io.prvfuse.bench.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The command that prints the accuracy table. */
class AccuracyTest {
  @TempDir Path folder;

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void everyProgramGetsRowWithScoreForEachMode() throws IOException {
    record("same", "run1", "ops_set");
    record("same", "run2", "ops_set");
    record("polling", "run2", "ops_set");
    record("polling", "run10", "ops_cyc");
    record("single", "run1", "ops_set");

    assertThat(accuracy(folder)).isZero();

    List<String> lines = out.toString().lines().toList();
    assertThat(lines).hasSize(4);
    assertThat(lines.get(0)).startsWith("| Program | `paper` | `auto` |");
    assertThat(lines.get(2))
        .matches("\\| polling \\| 6\\d\\.\\d\\d / 2\\d\\.\\d\\d \\| (99|100)\\..*");
    assertThat(lines.get(3)).isEqualTo("| same |" + " 100.00 / 0.00 |".repeat(5));
  }

  @Test
  void folderWithNoRepeatsIsRefused() {
    assertThat(accuracy(folder)).isOne();
    assertThat(err.toString()).contains("holds two repeats", "run1.prv");
  }

  private int accuracy(Path repeats) {
    return new CommandLine(new Accuracy())
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(repeats.toString());
  }

  private void record(String program, String run, String counterSet) throws IOException {
    Path subfolder = Files.createDirectories(folder.resolve(program));
    for (String ending : List.of(".prv.gz", ".pcf")) {
      Files.copy(
          ProjectFiles.testdata("lts/" + counterSet + ending), subfolder.resolve(run + ending));
    }
  }
}
