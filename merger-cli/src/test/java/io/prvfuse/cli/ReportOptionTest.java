package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportOptionTest {
  @TempDir Path folder;

  @Test
  void pageDoesNotDependOnTheThreadCount() {
    Path one = folder.resolve("one.html");
    Path many = folder.resolve("many.html");
    Cli.run("merge", Cli.traces("lts"), "--report", one, "--threads", 1).succeeds();
    Cli.run("merge", Cli.traces("lts"), "--report", many, "--threads", 4).succeeds();
    assertThat(many).hasSameBinaryContentAs(one);
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "validate"})
  void existingPageIsReplacedOnlyByForce(String command) throws IOException {
    Path page = Files.writeString(folder.resolve("report.html"), "mine");
    Cli.run(command, Cli.traces("lts"), "--report", page).fails(1, "--force");
    assertThat(page).hasContent("mine");
    Cli.run(command, Cli.traces("lts"), "--report", page, "--force").succeeds();
    assertThat(page).content().startsWith("<!DOCTYPE html>");
  }

  @Test
  void forgottenNameDoesNotMakeATraceTheReport() throws IOException {
    Path first = Files.writeString(folder.resolve("first.prv"), "a trace");
    Cli.run("merge", "--force", "--report", first, Cli.traces("lts")).fails(2, "ends in .html");
    assertThat(first).hasContent("a trace");
  }

  @Test
  void holdoutHasNoReport() {
    Cli.run("validate", Cli.traces("lts"), "--holdout", "--report", folder.resolve("r.html"))
        .fails(2, "--report");
  }

  @Test
  void ownMetricsReachThePage() throws IOException {
    Path page = folder.resolve("report.html");
    Path own =
        Files.writeString(
            folder.resolve("own.metrics"),
            "prvfuse-metrics 1\nmetric branchiness = PAPI_BR_INS / PAPI_TOT_INS\n");
    Cli.run("merge", Cli.traces("lts"), "--report", page, "--definitions", own).succeeds();
    assertThat(Files.readString(page).contains("\"branchiness\"")).isTrue();
  }
}
