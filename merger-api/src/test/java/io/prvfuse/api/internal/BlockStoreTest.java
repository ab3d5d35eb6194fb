package io.prvfuse.api.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks come back the same from memory and from the temporary file. */
class BlockStoreTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {0, 1 << 30})
  void numbersSurviveAndNoFileIsLeftToFind(long budget) {
    long[] numbers =
        LongStream.range(0, 64)
            .flatMap(bits -> LongStream.of(1L << bits, (1L << bits) - 1, -1L << bits))
            .toArray();
    try (BlockStore store = new BlockStore(folder, budget)) {
      List<BlockStore.Block> blocks = new ArrayList<>();
      ByteWriter out = new ByteWriter(0);
      for (long number : numbers) {
        out.signed(number);
        out.unsigned(number);
        blocks.add(out.drainTo(store));
        if (blocks.size() == numbers.length / 2) {
          store.spill();
        }
      }
      for (int i = 0; i < numbers.length; i++) {
        ByteReader in = new ByteReader(store.get(blocks.get(i)));
        assertThat(new long[] {in.signed(), in.unsigned()}).containsOnly(numbers[i]);
        assertThat(in.hasMore()).isFalse();
      }
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void aFolderThatCannotHoldTheFileIsNamed() {
    try (BlockStore store = new BlockStore(folder.resolve("absent"), 0)) {
      assertThatThrownBy(() -> store.put(new byte[1], 1))
          .hasMessageContainingAll("absent", "temporary folder");
    }
  }

  @Test
  void anInterruptedThreadLeavesTheFileOpenForTheOthers() {
    try (BlockStore store = new BlockStore(folder, 0)) {
      BlockStore.Block before = store.put(new byte[] {1, 2}, 2);
      Thread.currentThread().interrupt();
      BlockStore.Block during;
      try {
        during = store.put(store.get(before), 1);
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      assertThat(store.get(before)).containsExactly(1, 2);
      assertThat(store.get(during)).containsExactly(1);
    }
  }
}
