package io.prvfuse.otf2;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Byte orders, chunks, mapping tables, clock offsets and unknown records, in both directions. */
class EncodingTest {
  private static final int CALLS = 6000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void archiveIsReadAndMergedAsOtf2ReadsIt(boolean bigEndian) throws IOException {
    Path base = SmallArchive.write(folder.resolve("a"), bigEndian, "PAPI_LD_INS", CALLS);
    Path other = SmallArchive.write(folder.resolve("b"), !bigEndian, "PAPI_SR_INS", CALLS);
    Path merged = folder.resolve("merged/traces.otf2");
    assertThat(Files.size(folder.resolve("a/traces/0.evt"))).isGreaterThan(256 << 10);

    try (Runs runs = Otf2.readAll(List.of(base, other));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Otf2.write(fused, merged);

      List<String> expected = new ArrayList<>();
      for (Oracle.Gap gap : Oracle.gaps(merged).get(0L)) {
        long begin = 2 * (gap.beginTicks() - 500);
        long end = 2 * (gap.endTicks() - 500);
        assertThat(gap.counts()).containsEntry("PAPI_LD_INS", 1800L);
        assertThat(gap.counts()).containsEntry("PAPI_SR_INS", 1800L);
        expected.add("head %d-%d useful %d counts 1800 1800".formatted(begin, end, end - begin));
      }
      assertThat(expected)
          .hasSize(CALLS - 1)
          .startsWith("head 880-2200 useful 1320 counts 1800 1800");
      assertThat(Rows.of(fused, 1, 1)).isEqualTo(expected);
      assertThat(Rows.of(Otf2.read(merged), 1, 1)).isEqualTo(expected);
    }
    assertThat(Oracle.print(merged).lines().filter(line -> line.startsWith("UNKNOWN")))
        .hasSize(CALLS);
  }
}
