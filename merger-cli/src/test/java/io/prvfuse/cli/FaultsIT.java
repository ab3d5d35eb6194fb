package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong around a merge harms no earlier output, and leaves nothing behind. */
class FaultsIT {
  private static final String ARGUMENTS =
      " merge testdata/lts/*.prv.gz -o out/m.prv --table out/m.csv --force";
  private static final String MERGE = "prvfuse" + ARGUMENTS;
  // Interpreted, and with Parquet's classes to load, the writing lasts for seconds.
  private static final String SLOW_MERGE =
      "PRVFUSE_JAVA_OPTS=-Xint exec %s" + ARGUMENTS + " --pairs out/pairs.parquet";
  // Work goes on for a moment after Ctrl-C. Here that moment lasts until the command returns.
  private static final String LINGERING =
      "\"$JAVA_HOME/bin/java\" -Xint -cp \"$PROJECT/merger-cli/target/prvfuse/lib/*:"
          + "$PROJECT/merger-cli/target/test-classes\" io.prvfuse.cli.LingeringPrvfuse";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void writeEarlierOutputs() throws IOException {
    shell = new Shell(folder);
    // The first start makes the class archive, which a test's limits must not spoil.
    shell.run("prvfuse --version; mkdir out; echo earlier | tee out/m.prv out/m.csv").succeeds();
  }

  @Test
  void runningOutOfRoomKeepsEarlierOutputs() throws IOException {
    shell.run("ulimit -f 100; " + MERGE).fails(1, "out/m.prv: cannot be written", "has room");
    assertOnlyEarlierOutputs();
  }

  @Test
  void fullStandardOutputIsAnError() throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    shell
        .run("prvfuse bursts testdata/lts/ins_mix.prv.gz -o - >/dev/full")
        .fails(1, "standard output cannot be written");
  }

  @Test
  void unwritableFolderIsFoundBeforeAnyTraceIsRead() throws IOException {
    String asUser =
        "root".equals(System.getProperty("user.name"))
            ? "setpriv --bounding-set=-all --inh-caps=-all "
            : "";
    assumeWorks("chmod a-w out; " + asUser + "test ! -w out");
    shell
        .run(
            "trap 'chmod u+w out' EXIT; " + asUser + "prvfuse merge no.prv none.prv -o out/new.prv")
        .fails(1, "out/new.prv: cannot be written: permission denied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"prvfuse", LINGERING})
  void controlCRemovesWhatWasBegun(String program) throws Exception {
    // A background job ignores SIGINT, and so would its children.
    assumeWorks("env --default-signal=INT true");
    Process merge = shell.start(SLOW_MERGE.formatted("env --default-signal=INT " + program));
    awaitWriting(merge);
    new ProcessBuilder("bash", "-c", "kill -INT " + merge.pid()).start().waitFor();

    Cli result = shell.await(merge);
    assertThat(result.exitCode()).isEqualTo(130);
    assertThat(result.err()).doesNotContain("Exception", "error");
    assertOnlyEarlierOutputs();
  }

  @Test
  void nextRunClearsWhatAKilledOneLeft() throws Exception {
    Process merge = shell.start(SLOW_MERGE.formatted("prvfuse"));
    awaitWriting(merge);
    merge.destroyForcibly().waitFor();

    assertThat(folder.resolve("out/m.prv")).hasContent("earlier");
    assertThat(outputs()).anyMatch(name -> name.endsWith(".part"));
    shell.run(MERGE).succeeds();
    assertThat(outputs()).containsExactly("m.csv", "m.pcf", "m.prv", "m.row");
  }

  @Test
  void closedPipeEndsQuietlyAndCostsNoFile() throws IOException {
    Cli result =
        shell.run("prvfuse merge testdata/lulesh/*.prv.gz -o out/new.prv --table - | head -n 1");

    assertThat(result.succeeds().out()).startsWith("appl,task,thread,").hasLineCount(1);
    assertThat(result.err()).doesNotContain("error", "Exception");
    assertThat(outputs()).contains("new.prv", "new.pcf", "new.row");
  }

  @Test
  void outOfMemorySaysHowToGiveMore() throws IOException {
    shell
        .run("PRVFUSE_HEAP=6m " + MERGE.replace("lts", "lulesh"))
        .fails(1, "out of memory", "PRVFUSE_HEAP=1g");
    assertOnlyEarlierOutputs();
  }

  private void assumeWorks(String script) throws IOException {
    assumeTrue(shell.run(script).exitCode() == 0, script);
  }

  private void awaitWriting(Process merge) throws Exception {
    while (outputs().stream()
        .noneMatch(name -> folder.resolve("out/" + name).toFile().length() > 1000)) {
      assertThat(merge.isAlive()).as("the merge is running").isTrue();
      Thread.sleep(10);
    }
  }

  private void assertOnlyEarlierOutputs() throws IOException {
    assertThat(outputs()).containsExactly("m.csv", "m.prv");
    assertThat(folder.resolve("out/m.prv")).hasContent("earlier");
    assertThat(folder.resolve("out/m.csv")).hasContent("earlier");
  }

  private List<String> outputs() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
