package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexCommandTest {
  @TempDir Path folder;
  private Path trace;

  @BeforeEach
  void writeRun() {
    trace = SmallRuns.write(folder.resolve("a.prv"), "PAPI_LD_INS", 10);
  }

  @Test
  void otherCommandsLookInTheFolderAndSaySoIfTheIndexIsDamaged() throws IOException {
    Path indexes = folder.resolve("indexes");
    String table = Cli.run("bursts", trace).succeeds().out();
    String wrote = Cli.run("index", trace, "--index-folder", indexes).succeeds().out();
    Cli fresh = Cli.run("bursts", trace, "--index-folder", indexes).succeeds();
    assertThat(fresh.out()).isEqualTo(table);
    assertThat(fresh.err()).isEmpty();

    Files.writeString(Path.of(wrote.strip().substring("Wrote ".length())), "spoiled");
    Cli damaged = Cli.run("bursts", trace, "--index-folder", indexes).succeeds();
    assertThat(damaged.out()).isEqualTo(table);
    assertThat(damaged.err()).contains("is damaged");
  }

  @Test
  void anIndexThatCannotBeWrittenNamesTheOption() throws IOException {
    Files.createDirectory(folder.resolve("a.prv.prvfuse-index"));
    Cli.run("index", trace).fails(1, "--index-folder");
  }
}
