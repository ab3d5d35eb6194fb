package io.prvfuse.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Fingerprinted;
import io.prvfuse.heuristics.Fusion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadArchiveTest {
  private static final int CALLS = 6000;
  private static final ThreadId MAIN = new ThreadId(1, 1, 1);

  @TempDir Path folder;
  private Path anchor;
  private Path events;

  @BeforeEach
  void writeArchive() throws IOException {
    anchor = SmallArchive.write(folder.resolve("run"), false, "PAPI_LD_INS", CALLS);
    events = folder.resolve("run/traces/0.evt");
  }

  private static void assertRefused(Runnable work, Path file, String cause) {
    assertThatThrownBy(work::run)
        .isInstanceOf(PrvfuseException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(cause);
  }

  private static void change(Path file, UnaryOperator<byte[]> edit) throws IOException {
    Files.write(file, edit.apply(Files.readAllBytes(file)));
  }

  private static void fill(Path file, int from, int length, int value) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, from, from + length, (byte) value);
    Files.write(file, bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"traces.def", "traces/0.evt", "traces/0.def"})
  void missingFileIsNamed(String name) throws IOException {
    Files.delete(anchor.resolveSibling(name));

    assertRefused(() -> Otf2.read(anchor), anchor.resolveSibling(name), "is missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"traces.def", "traces/0.evt", "traces/0.def"})
  void onePartOfAnArchiveLeadsToItsAnchor(String name) {
    Path part = anchor.resolveSibling(name);

    assertThat(Otf2.isArchive(part)).isTrue();
    assertRefused(() -> Otf2.read(part), part, "Name " + anchor);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 1000, 256 << 10, (256 << 10) + 5, 300_000})
  void cutOffEventsAreRefusedOrOnRequestUsedUpToTheCut(int length) throws IOException {
    List<String> whole = Rows.of(Otf2.read(anchor), 1, 1);
    int bytesPerCall = (int) Files.size(events) / CALLS;
    change(events, bytes -> Arrays.copyOf(bytes, length));

    assertRefused(() -> Otf2.read(anchor), events, "looks cut off");
    if (length >= 1000) {
      Run run = Otf2.reader().allowTruncated(true).read(anchor);
      List<String> rows = Rows.of(run, 1, 1);
      assertThat(rows).isEqualTo(whole.subList(0, rows.size()));
      assertThat(rows).hasSizeGreaterThan(length / (bytesPerCall + 1) - 8);
      assertThat(run.warnings()).singleElement().asString().contains(events + " is cut off");
    }
  }

  @Test
  void zerosInPlaceOfEventsAreFoundAndLeaveNoOutput() throws IOException {
    Path other = SmallArchive.write(folder.resolve("other"), false, "PAPI_SR_INS", CALLS);
    fill(events, 8192, 4096, 0);

    try (Runs runs = Otf2.readAll(List.of(anchor, other));
        FusedTable fused = Fusion.withDefaults().prepare(runs)) {
      assertRefused(() -> Otf2.write(fused, folder.resolve("out/a.otf2")), events, "damaged near");
    }
    assertThat(folder.resolve("out")).isEmptyDirectory();
  }

  @Test
  void fileThatChangesAfterTheArchiveWasOpenedIsRefused() throws IOException {
    Run run = Otf2.read(anchor);
    SmallArchive.write(folder.resolve("run"), false, "PAPI_LD_INS", 5);

    assertRefused(() -> run.bursts(MAIN), events, "has changed");
  }

  @Test
  void fingerprintNoticesOneChangedCount() throws IOException {
    int before = ((Fingerprinted) Otf2.read(anchor)).fingerprint();
    assertThat(((Fingerprinted) Otf2.read(anchor)).fingerprint()).isEqualTo(before);

    fill(events, 35, 1, 0x55);

    assertThat(((Fingerprinted) Otf2.read(anchor)).fingerprint()).isNotEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "28, 2, SCOREP_TRACING_USE_SION=false",
    "29, 2, uncompressed",
    "8, 3, newer format",
    "2, 0, not the anchor file"
  })
  void anchorOfAnotherKindIsExplained(int at, int value, String cause) throws IOException {
    fill(anchor, at, 1, value);

    assertRefused(() -> Otf2.read(anchor), anchor, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"profile", "profile/profile.cubex", "profile/traces.otf2"})
  void profileWithNoTraceIsExplained(String name) throws IOException {
    Files.createFile(Files.createDirectory(folder.resolve("profile")).resolve("profile.cubex"));

    assertThat(Otf2.isArchive(folder.resolve(name))).isTrue();
    assertRefused(
        () -> Otf2.read(folder.resolve(name)), folder.resolve(name), "SCOREP_ENABLE_TRACING=true");
  }

  @Test
  void archiveHasThreeNamesAndMayBeNamedOnce() {
    Path byFolder = folder.resolve("run");
    assertThat(Otf2.read(byFolder).path()).isEqualTo(anchor);
    assertThat(Otf2.read(byFolder.resolve("traces")).path()).isEqualTo(anchor);

    assertRefused(() -> Otf2.readAll(List.of(anchor, byFolder)), anchor, "named twice");
  }

  /** The fuzzer in fuzz/ searches far longer, and with coverage. */
  @Test
  void damagedBytesGiveAnErrorOrBursts() throws IOException {
    int refused = 0;
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      SmallArchive.write(folder.resolve("run"), random.nextBoolean(), "PAPI_LD_INS", 4);
      String name =
          List.of("traces.otf2", "traces.def", "traces/0.def", "traces/0.evt").get(seed % 4);
      Path file = anchor.resolveSibling(name);
      int value = random.nextBoolean() ? random.nextInt(256) : random.nextInt(10) - 1;
      fill(file, random.nextInt((int) Files.size(file)), 1, value);
      try (Run run = Otf2.reader().allowTruncated(random.nextBoolean()).read(anchor)) {
        assertThat(Rows.withMarks(run)).as("seed %d", seed).noneMatch(row -> row.contains(" -"));
      } catch (PrvfuseException e) {
        assertThat(e).hasMessageStartingWith(folder.toString());
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 500);
  }
}
