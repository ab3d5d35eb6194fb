package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each error names the file, the line where there is one, the cause and the way out. */
class BadInputTest {
  private static final String CLEAN = Traces.HEADER + Traces.TWO_BURSTS;

  @TempDir Path folder;

  private static void assertRefused(Path file, String place, String cause) {
    assertThatThrownBy(() -> Paraver.read(file))
        .isInstanceOf(PrvfuseException.class)
        .hasMessageStartingWith(file + place + ": ")
        .hasMessageContaining(cause)
        .hasMessageMatching("(?s).+\n.+");
  }

  static Stream<Arguments> damagedTraces() {
    return Stream.of(
        Arguments.of("", "", "empty"),
        Arguments.of("\0\1\2", ":1", "binary"),
        Arguments.of("time,value\n", ":1", "not a Paraver trace"),
        Arguments.of(Traces.HEADER, "", "no states or events"),
        Arguments.of("#Paraver (01/01", ":1", "header is damaged"),
        Arguments.of(CLEAN.replace("1(1:1)", "3(1:1)"), ":1", "declares 3 tasks and lists 1"),
        Arguments.of(CLEAN.replace("1(1:1)", "2000000000(1:1)"), ":1", "limit"),
        Arguments.of(CLEAN.replace("1(1:1)", "1(2000000000:1)"), ":1", "limit"),
        Arguments.of(CLEAN.replace(":640", ":5x0"), ":5", "field 10 is \"5x0\""),
        Arguments.of(CLEAN.replace(":640", ":5.5"), ":5", "\"5.5\""),
        Arguments.of(CLEAN.replace(":640", ":18446744073709551616"), ":5", "64 bits"),
        Arguments.of(CLEAN.replace(":640", ""), ":5", "ends after 9 fields"),
        Arguments.of(CLEAN.replace(":10:30:1", ":10:30:1:1"), ":3", "more fields"),
        Arguments.of(CLEAN.replace(":10:30:1", ":10:9223372036854775807:1"), ":3", "too large"),
        Arguments.of(CLEAN.replace("2:1:1:1:1:30", "2:1:1:2:1:30"), ":5", "task 2"),
        Arguments.of(CLEAN + "3:1:1:1:1:1:1:1:1:9:1:1:1:8:0\n", ":10", "task 9"),
        Arguments.of(CLEAN.replace('\n', '\r'), ":1", "carriage return"),
        Arguments.of(
            CLEAN
                + "2:1:1:1:1:100"
                + IntStream.range(0, 1000)
                    .mapToObj(i -> ":" + (44000000 + i) + ":5")
                    .collect(Collectors.joining())
                + "\n",
            ":10",
            "limit of 1000 counters"),
        Arguments.of(CLEAN + "hello\n", ":10", "not a Paraver record"),
        Arguments.of(CLEAN + "2:1:1:1", ":10", "allow truncated traces to use the first 9 lines"),
        Arguments.of(
            Traces.HEADER + "2:1:1:1:1:0:40000001:1\n", ":3", "stop at 0 ns of the 100 ns"),
        Arguments.of(CLEAN + "#prvfuse:format:3\n", "", "newer prvfuse"),
        Arguments.of(
            CLEAN + "#prvfuse:base:1\n#prvfuse:run:1:a:\n#prvfuse:run:2:b:\n", "", "damaged"),
        Arguments.of(CLEAN + "#prvfuse:base:x\n", "", "damaged"));
  }

  @ParameterizedTest
  @MethodSource("damagedTraces")
  void aDamagedTraceIsRefused(String text, String place, String cause) {
    assertRefused(Traces.write(folder, "t", text, Traces.LABELS), place, cause);
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() {
    Traces.write(folder, "t", CLEAN, Traces.LABELS);
    assertRefused(folder, "", "folder");
    assertRefused(folder.resolve("absent.prv"), "", "no such file");
    assertRefused(folder.resolve("t.pcf"), "", "labels");
    assertRefused(Traces.write(folder.resolve("TRACE.mpit"), new byte[] {1, 2}), "", "mpi2prv");
  }

  @Test
  void theSameTraceIsRefusedUnderAnyName() throws IOException {
    Path prv = Traces.write(folder, "t", CLEAN, Traces.LABELS);
    Path link = Files.createSymbolicLink(folder.resolve("link.prv"), prv);
    assertThatThrownBy(() -> Paraver.readAll(List.of(prv, link)))
        .hasMessageContaining("named twice");
  }

  @Test
  void anEndlessLineIsRefused() {
    byte[] text = Traces.gzip(CLEAN + "2:1:1:1:1:5" + ":1".repeat(Limits.LINE_BYTES / 2));
    assertRefused(Traces.write(folder.resolve("t.prv.gz"), text), ":10", "longer than the limit");
  }

  @Test
  void theFirstBadLineOfManyChunksIsTheOneReported() {
    String good = "2:1:1:1:1:100:9:1\n".repeat(200_000);
    Path prv = Traces.write(folder, "t", CLEAN + good + "bad\n" + good + "worse\n", "");
    assertThatThrownBy(
            () -> Paraver.reader().workspace(Workspace.defaults().withThreads(8)).read(prv))
        .hasMessageStartingWith(prv + ":200010: ");
  }

  @Test
  void aRecordedTraceIsKnownAsCutOffWhereverItStops() throws IOException {
    byte[] packed = Files.readAllBytes(ProjectFiles.testdata("lts/ops_set.prv.gz"));
    byte[] plain = new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes();
    List<String> whole = read(Traces.write(folder.resolve("whole.prv"), plain));
    for (int extra = 0; extra < 120; extra++) {
      byte[] source = extra % 10 == 0 ? packed : plain;
      Path prv =
          Traces.write(folder.resolve("cut.prv"), Arrays.copyOf(source, source.length / 2 + extra));
      assertThatThrownBy(() -> Paraver.read(prv)).hasMessageContaining("looks cut off");
      try (Run run = Paraver.reader().allowTruncated(true).read(prv)) {
        assertThat(run.warnings()).anyMatch(warning -> warning.contains("is cut off"));
        assertThat(new HashSet<>(whole).containsAll(Traces.bursts(run))).isTrue();
      }
    }
  }

  private static List<String> read(Path prv) {
    try (Run run = Paraver.read(prv)) {
      return Traces.bursts(run);
    }
  }
}
