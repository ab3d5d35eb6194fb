package io.prvfuse.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark's inputs are what it says they are. */
class EnlargerTest {
  @Test
  void everyCopyRepeatsTheRunWithItsOwnPartners(@TempDir Path folder) throws IOException {
    Path source = ProjectFiles.testdata("lts/ops_set.prv.gz");
    new Enlarger(source).write(folder.resolve("large.prv"), 2, 3);
    try (Run small = Paraver.read(source);
        Run large = Paraver.read(folder.resolve("large.prv"))) {
      BurstTable original = small.bursts(new ThreadId(1, 2, 1));
      BurstTable copy = large.bursts(new ThreadId(1, 10, 1));
      int burst = 10;
      int again = original.size() + 1 + burst;
      assertThat(large.ranks()).isEqualTo(12);
      assertThat(copy.size()).isEqualTo(2 * original.size() + 1);
      assertThat(copy.count(0, again, Part.HEAD)).isEqualTo(original.count(0, burst, Part.HEAD));
      assertThat(copy.partner(again, Side.PREVIOUS))
          .isEqualTo(original.partner(burst, Side.PREVIOUS) + 8);
    }
  }
}
