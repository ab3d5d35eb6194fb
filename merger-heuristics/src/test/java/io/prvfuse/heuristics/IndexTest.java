package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.paraver.TraceReader;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An index gives the same results as the text, and one that is not fresh is never used. */
class IndexTest {
  private static final String TEXT = Traces.HEADER + Traces.TWO_BURSTS;
  private static final List<String> BURSTS = List.of("10-30 640", "40-70 900");

  @TempDir Path folder;
  private final List<String> steps = new ArrayList<>();
  private final TraceReader reader =
      Paraver.reader()
          .workspace(
              Workspace.defaults()
                  .withProgress(
                      new Progress() {
                        @Override
                        public void begin(String step, long total, Unit unit) {
                          steps.add(step);
                        }
                      }));

  private Path trace(String text) {
    return Traces.write(folder, "t", text, Traces.LABELS);
  }

  private void assertRead(Path trace, List<String> bursts, String warning) {
    try (Run run = reader.read(trace)) {
      assertThat(Traces.bursts(run)).isEqualTo(bursts);
      assertThat(run.warnings()).singleElement().asString().contains(warning);
    }
  }

  private byte[] merge(TraceReader with, List<Path> traces) throws IOException {
    try (Runs runs = with.readAll(traces);
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Paraver.write(fused, folder.resolve("m.prv"));
    }
    return Files.readAllBytes(folder.resolve("m.prv"));
  }

  @Test
  void aMergeFromIndexesIsTheSameAndScansNothing() throws IOException {
    List<Path> traces =
        List.of(
            ProjectFiles.testdata("lts/ins_mix.prv.gz"),
            ProjectFiles.testdata("lts/ops_set.prv.gz"));
    byte[] fromText = merge(reader, traces);
    TraceReader indexed = reader.indexFolder(folder.resolve("indexes"));
    List<Path> indexes = traces.stream().map(indexed::index).toList();
    steps.clear();
    assertThat(merge(indexed, traces)).isEqualTo(fromText);
    assertThat(steps).contains("writing").doesNotContain("reading");

    byte[] bytes = Files.readAllBytes(indexes.get(0));
    bytes[0] ^= 1;
    Files.write(indexes.get(0), bytes);
    assertThat(merge(indexed, traces))
        .as("with a block that only the writer reads damaged")
        .isEqualTo(fromText);
  }

  @Test
  void anInterruptedReaderDoesNotSpoilTheIndex() {
    Path trace = trace(TEXT);
    reader.index(trace);
    try (Run run = reader.read(trace)) {
      Thread.currentThread().interrupt();
      catchThrowable(() -> Traces.bursts(run));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(Traces.bursts(run)).isEqualTo(BURSTS);
      assertThat(run.warnings()).isEmpty();
    }
  }

  @Test
  void everyKindOfTraceReadsTheSame() throws IOException {
    TraceReader indexed = reader.indexFolder(folder);
    try (Stream<Path> files = Files.walk(ProjectFiles.testdata("cases"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".prv")))
          .hasSizeGreaterThan(15)
          .allSatisfy(
              trace -> {
                indexed.index(trace);
                assertThat(facts(indexed, trace)).isEqualTo(facts(reader, trace));
              });
    }
  }

  private static List<Object> facts(TraceReader with, Path trace) {
    try (Run run = with.read(trace)) {
      return List.of(
          Traces.bursts(run),
          run.counters(),
          run.threads(),
          run.ranks(),
          run.durationNs(),
          run.epochNs(),
          run.samples().size(),
          run.warnings());
    }
  }

  @Test
  void aTraceThatChangedIsReadAgainEvenWithItsOldSizeAndDate() throws IOException {
    Path trace = trace(TEXT);
    reader.index(trace);
    FileTime date = Files.getLastModifiedTime(trace);
    Object changed = Files.getAttribute(trace, "unix:ctime");
    // The system's clock for files moves in steps of some milliseconds.
    while (Files.getAttribute(trace, "unix:ctime").equals(changed)) {
      Files.setLastModifiedTime(Files.writeString(trace, TEXT.replace(":640", ":641")), date);
    }
    assertRead(trace, List.of("10-30 641", "40-70 900"), "is out of date");

    Files.setLastModifiedTime(Files.writeString(trace, TEXT), date);
    steps.clear();
    assertThat(facts(reader, trace)).as("restored").contains(BURSTS);
    assertThat(steps).isEmpty();
  }

  @Test
  void otherLabelsMakeAnIndexStale() throws IOException {
    Path trace = trace(TEXT);
    reader.index(trace);
    Files.writeString(folder.resolve("t.pcf"), Traces.LABELS + "0 1 More\n");
    assertRead(trace, BURSTS, "is out of date");
  }

  @Test
  void damageToAnyByteChangesNoResult() throws IOException {
    Path trace = trace(TEXT);
    Path index = reader.index(trace);
    byte[] whole = Files.readAllBytes(index);
    for (int at = 0; at < whole.length; at++) {
      byte[] bytes = whole.clone();
      bytes[at] ^= 0x10;
      Files.write(index, bytes);
      try (Run run = reader.read(trace)) {
        assertThat(Traces.bursts(run)).isEqualTo(BURSTS);
      }
    }
    Files.write(index, Arrays.copyOf(whole, whole.length / 2));
    assertRead(trace, BURSTS, "is damaged");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aThreadsBlocksAreReadOnlyWhenItIsNeeded(int task) throws IOException {
    Path trace = ProjectFiles.testdata("lts/ins_mix.prv.gz");
    TraceReader indexed = reader.indexFolder(folder);
    Path index = indexed.index(trace);
    byte[] bytes = Files.readAllBytes(index);
    bytes[catalogueAt(bytes) - 100] ^= 1;
    Files.write(index, bytes);
    try (Run run = indexed.read(trace)) {
      assertThat(run.bursts(new ThreadId(1, task, 1)).size()).isPositive();
      assertThat(run.warnings())
          .as("the last task's blocks are damaged")
          .hasSize(task == 4 ? 1 : 0);
    }
  }

  private static int catalogueAt(byte[] index) {
    return index.length - 16 - ByteBuffer.wrap(index).getInt(index.length - 16);
  }

  @Test
  void anotherVersionsIndexIsNotUsed() throws IOException {
    Path trace = trace(TEXT);
    Path index = reader.index(trace);
    byte[] bytes = Files.readAllBytes(index);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("layout ") + 7] = '0';
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, catalogueAt(bytes), bytes.length - 16 - catalogueAt(bytes));
    Files.write(
        index, ByteBuffer.wrap(bytes).putInt(bytes.length - 12, (int) checksum.getValue()).array());
    assertRead(trace, BURSTS, "another version");
  }

  @Test
  void aTraceThatIsCutOffStillNeedsPermission() {
    Path trace = trace(TEXT + "2:1:1");
    reader.allowTruncated(true).index(trace);
    assertThatThrownBy(() -> reader.read(trace)).hasMessageContaining("looks cut off");
  }

  @Test
  void onlyIndexingWritesBesideATraceAndSeveralJobsMayDoSo() {
    Path trace = trace(TEXT);
    assertThat(facts(reader, trace)).contains(BURSTS);
    assertThat(folder.toFile().list()).containsOnly("t.prv", "t.pcf");
    IntStream.range(0, 8).parallel().forEach(job -> Paraver.reader().index(trace));
    assertThat(folder.toFile().list()).containsOnly("t.prv", "t.pcf", "t.prv.prvfuse-index");
    steps.clear();
    assertThat(facts(reader, trace)).contains(BURSTS);
    assertThat(steps).isEmpty();
  }
}
