package io.prvfuse.paraver.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.PrvfuseException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceStreamTest {
  private static final int CHUNK_BYTES = 16 << 10;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"100, false", "100, true", "9000, false", "40000, true"})
  void chunksHoldWholeLinesInWhateverOrderTheyAreCompleted(int longestLine, boolean marked)
      throws IOException {
    Random random = new Random(1);
    String text =
        IntStream.range(0, 2_000_000 / longestLine)
            .mapToObj(line -> line + "x".repeat(random.nextInt(longestLine)) + "\n")
            .collect(Collectors.joining());
    Path file = Files.writeString(folder.resolve("t.prv"), (marked ? "\uFEFF" : "") + text);
    Deque<Chunk> lastFirst = new ArrayDeque<>();
    Deque<String> parts = new ArrayDeque<>();

    try (TraceStream stream = new TraceStream(file)) {
      for (Chunk chunk = new Chunk(0); stream.claim(chunk, CHUNK_BYTES); chunk = new Chunk(0)) {
        lastFirst.push(chunk);
      }
      for (Chunk chunk : lastFirst) {
        stream.complete(chunk);
        parts.push(new String(chunk.bytes, 0, chunk.length, StandardCharsets.UTF_8));
      }
    }

    assertThat(parts).hasSizeGreaterThan(10).allMatch(part -> part.endsWith("\n"));
    assertThat(String.join("", parts)).isEqualTo(text);
  }

  @Test
  void fileThatShrinksUnderAClaimIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("t.prv"), "line\n".repeat(CHUNK_BYTES));
    try (TraceStream stream = new TraceStream(file)) {
      Chunk chunk = new Chunk(0);
      stream.claim(chunk, CHUNK_BYTES);
      Files.writeString(file, "line\n");

      assertThatThrownBy(() -> stream.complete(chunk))
          .isInstanceOf(PrvfuseException.class)
          .hasMessageContaining("changed while it was being used");
    }
  }
}
