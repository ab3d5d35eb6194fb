package io.prvfuse.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large outputs hold the same bytes whichever way they are written. */
class BulkWriterTest {
  private static final int SIZE = 70_000_123;
  private static final int STEP = 300_007;

  @TempDir Path folder;

  private static byte[] content() {
    byte[] bytes = new byte[SIZE];
    new SplittableRandom(1).nextBytes(bytes);
    return bytes;
  }

  @ParameterizedTest
  @ValueSource(longs = {0, Long.MAX_VALUE})
  void directAndCachedWritesGiveTheSameFile(long slowTrialNs) throws IOException {
    byte[] bytes = content();
    Path file = folder.resolve("large");
    try (FileChannel channel =
            FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        BulkWriter out = new BulkWriter(file, channel, slowTrialNs)) {
      for (int from = 0; from < SIZE; from += STEP) {
        out.write(bytes, from, Math.min(STEP, SIZE - from));
      }
      out.finish();
    }
    assertThat(Arrays.mismatch(Files.readAllBytes(file), bytes)).isEqualTo(-1);
  }

  @Test
  void anOutputIsWholeAcrossTheChangeToBlocks() throws IOException {
    byte[] bytes = content();
    Path file = folder.resolve("large");
    try (Outputs outputs = Outputs.keepingExisting()) {
      OutputStream out = outputs.open(file);
      for (int from = 0; from < SIZE; from += STEP) {
        out.write(bytes, from, Math.min(STEP, SIZE - from));
      }
      outputs.commit();
    }
    assertThat(Arrays.mismatch(Files.readAllBytes(file), bytes)).isEqualTo(-1);
  }
}
