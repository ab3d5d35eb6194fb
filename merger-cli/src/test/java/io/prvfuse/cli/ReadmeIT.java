package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README shows what its first two examples really print. */
class ReadmeIT {
  private static final String LINES_LEFT_OUT = "…\n";

  @Test
  void sampleOutputIsTrue(@TempDir Path folder) throws IOException {
    String readme = Files.readString(ProjectFiles.root().resolve("README.md"));
    Shell shell = new Shell(folder);
    for (int example = 0; example < 2; example++) {
      String command = block(readme, "sh", example).lines().findFirst().orElseThrow();
      String[] excerpts = block(readme, "text", example).split(LINES_LEFT_OUT, -1);

      assertThat(shell.run(command + " 2>&1").succeeds().out()).containsSubsequence(excerpts);
    }
  }

  private static String block(String page, String language, int index) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(page)
        .results()
        .skip(index)
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
