package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README shows what its first command really prints. */
class ReadmeIT {
  private static final String LINES_LEFT_OUT = "…\n";

  @Test
  void sampleOutputIsTrue(@TempDir Path folder) throws IOException {
    String readme = Files.readString(ProjectFiles.root().resolve("README.md"));
    String command = firstBlock(readme, "sh").lines().findFirst().orElseThrow();
    String[] excerpts = firstBlock(readme, "text").split(LINES_LEFT_OUT, -1);

    Cli merge = new Shell(folder).run(command + " 2>&1");

    merge.succeeds();
    assertThat(merge.out()).containsSubsequence(excerpts);
  }

  private static String firstBlock(String page, String language) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(page)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
