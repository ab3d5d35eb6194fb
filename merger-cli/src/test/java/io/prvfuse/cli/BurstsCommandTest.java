package io.prvfuse.cli;

import static io.prvfuse.cli.SmallRuns.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BurstsCommandTest {
  @TempDir Path folder;
  private Path trace;

  @BeforeEach
  void writeRun() {
    trace = SmallRuns.write(folder.resolve("loads.prv"), "PAPI_LD_INS", 10);
  }

  @Test
  void printsTheSelectedBursts() {
    String csv =
        Cli.run("bursts", trace, "-o", "-", "--ranks", 2, "--min-duration", "2us").succeeds().out();

    assertThat(column(csv, "PAPI_LD_INS")).containsExactly("20", "30", "40");
    assertThat(column(csv, "task")).containsOnly("2");
  }

  @Test
  void fileEndingGivesTheFormatUnlessOneIsNamed() throws IOException {
    Path json = folder.resolve("t.json");

    Cli.run("bursts", trace, "-o", json).succeeds();
    assertThat(JsonParser.parseString(Files.readString(json)).getAsJsonArray()).hasSize(8);
    Cli.run("bursts", trace, "-o", json, "--format", "csv", "--force").succeeds();
    assertThat(json).hasContent(Cli.run("bursts", trace).out());
  }

  @Test
  void traceThatIsCutOffNeedsConsent() throws IOException {
    String text = Files.readString(trace);
    Files.writeString(trace, text.substring(0, text.lastIndexOf("\n2:") + 8));

    Cli.run("bursts", trace).fails(1, "--allow-truncated");
    Cli allowed = Cli.run("bursts", trace, "--allow-truncated").succeeds();
    assertThat(allowed.err()).startsWith("warning: ");
    assertThat(column(allowed.out(), "PAPI_LD_INS")).startsWith("10", "20", "30", "40", "10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--min-duration=10",
        "--min-duration=1,5ms",
        "--min-duration=-1s",
        "--ranks=0-3",
        "--ranks=4-2",
        "--ranks=1,3"
      })
  void refusesWhatItWouldHaveToGuess(String option) {
    Cli.run("bursts", "a.prv", option).fails(2, option.replaceFirst("=.*", ""));
  }
}
