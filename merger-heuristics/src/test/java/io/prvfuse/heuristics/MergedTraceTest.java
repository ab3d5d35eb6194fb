package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a merged trace holds, and that it reads back. */
class MergedTraceTest {
  private static final String BASE = Traces.HEADER + Traces.TWO_BURSTS;
  private static final String LOADS = "EVENT_TYPE\n7 42000053 PAPI_LD_INS [Loads]\n";
  private static final String WITH_LOADS =
      BASE.replace(":640", ":640:42000053:50").replace(":900", ":900:42000053:90");

  @TempDir Path folder;

  private Path trace(String name, String text, String moreLabels) {
    return Traces.write(folder, name, text, Traces.LABELS + moreLabels);
  }

  private Path merge(String name, Fusion.Builder fusion, Path... traces) {
    Path merged = folder.resolve(name);
    try (Runs runs = Paraver.reader().allowTruncated(true).readAll(List.of(traces));
        FusedTable fused = fusion.minMatchPercent(0).build().fuse(runs)) {
      Paraver.write(fused, merged);
      assertThat(read(merged))
          .as("the trace reads back as the table")
          .isEqualTo(Traces.bursts(fused));
    }
    return merged;
  }

  private Path merge(Path... traces) {
    return merge("m.prv", Fusion.builder(), traces);
  }

  @Test
  void valuesStandAtABurstsEndAndStatusAtItsStart() {
    assertThat(merge(trace("a", BASE, ""), trace("b", WITH_LOADS, LOADS)))
        .hasContent(
            Traces.HEADER
                + """
        #prvfuse:format:2
        #prvfuse:base:1
        #prvfuse:run:1:a.prv:PAPI_TOT_INS
        #prvfuse:run:2:b.prv:PAPI_TOT_INS,PAPI_LD_INS
        #prvfuse:statuses:2
        #prvfuse:options:--base+1+--strategy+auto+--min-match+0
        2:1:1:1:1:5:50000003:31
        2:1:1:1:1:10:42000053:0:91000002:1:91000000:1
        1:1:1:1:1:10:30:1
        2:1:1:1:1:10:50000003:0:42000050:7
        2:1:1:1:1:30:42000053:50:91000002:0:91000000:0
        2:1:1:1:1:30:50000002:8:42000050:640
        2:1:1:1:1:40:42000053:0:91000002:1:91000000:2
        1:1:1:1:1:40:70:1
        2:1:1:1:1:40:50000002:0:42000050:7
        2:1:1:1:1:70:42000053:90:91000002:0:91000000:0
        2:1:1:1:1:70:50000003:32:42000050:900
        2:1:1:1:1:100:50000003:0:42000050:7
        """);
    assertThat(folder.resolve("m.row")).hasContent("LEVEL THREAD SIZE 1\nTHREAD 1.1.1\n");
  }

  @Test
  void aPlaceholderZeroReadsBackAsMissingAndAMeasuredZeroAsZero() {
    String other = WITH_LOADS.replace(":640:", ":5000:").replace(":42000053:90", ":42000053:0");
    Path merged =
        merge(
            "m.prv.gz",
            Fusion.builder().onlyConfirmed(true),
            trace("a", BASE, ""),
            trace("b", other, LOADS));
    assertThat(read(merged)).containsExactly("10-30 640 -", "40-70 900 0");
  }

  @Test
  void anUntidyBaseGivesTheSameTraceAsAClean() throws IOException {
    Path other = trace("b", WITH_LOADS, LOADS);
    String clean = Files.readString(merge(trace("a", BASE, ""), other));
    for (String untidy :
        List.of("\uFEFF" + BASE.replace("\n", "\r\n\r\n").strip(), BASE + "2:1:1")) {
      assertThat(Files.readString(merge(trace("a", untidy, ""), other))).isEqualTo(clean);
    }
  }

  @Test
  void aBaseThatIsReplacedDuringTheMergeIsRefused() throws IOException {
    Path base = trace("a", BASE, "");
    try (Runs runs = Paraver.readAll(List.of(base, trace("b", WITH_LOADS, LOADS)));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      FileTime date = Files.getLastModifiedTime(base);
      Files.setLastModifiedTime(Files.writeString(base, BASE.replace(":640", ":641")), date);
      assertThatThrownBy(() -> Paraver.write(fused, folder.resolve("m.prv")))
          .hasMessageContaining("a.prv: the file changed");
    }
    assertThat(folder.resolve("m.prv")).doesNotExist();
  }

  @Test
  void aCounterOrRunThatIsNotInTheMergeIsNamed() {
    Path base = trace("a", BASE, "");
    Path other = trace("b", WITH_LOADS, LOADS);
    try (Run stored = Paraver.read(merge(base, other));
        Runs runs = Paraver.readAll(List.of(base, other));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      for (Run merge : List.of(stored, fused)) {
        BurstTable bursts = merge.bursts(new ThreadId(1, 1, 1));
        int unknown = merge.counterIndex("PAPI_TOT_CYK");
        assertThat(unknown).isEqualTo(-1);
        assertThatIllegalArgumentException()
            .isThrownBy(() -> bursts.count(unknown, 0, Part.HEAD))
            .withMessageContaining("counterIndex gives -1");
        assertThatIllegalArgumentException()
            .isThrownBy(() -> bursts.pieces().count(2, 0))
            .withMessageContaining("the run has 2 counters");
        assertThatIllegalArgumentException()
            .isThrownBy(() -> bursts.status(7, 0))
            .withMessageContaining("no run 7 in this merge");
        assertThat(bursts.status(1, 0)).isEqualTo(Status.CONFIRMED);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.prv", "m.prv.gz"})
  void theBytesDependOnNeitherTheWorkersNorTheBasesCompression(String name) throws IOException {
    Path packed = ProjectFiles.testdata("lulesh/ins_mix.prv.gz");
    Path plain = Files.createDirectory(folder.resolve("plain")).resolve(packed.getFileName());
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
      Files.copy(in, plain);
    }
    Files.copy(Paraver.files(packed).get(1), Paraver.files(plain).get(1));
    assertThat(mergeOn(7, plain, name)).isEqualTo(mergeOn(1, packed, name));
  }

  private byte[] mergeOn(int workers, Path base, String name) throws IOException {
    List<Path> traces = List.of(base, ProjectFiles.testdata("lulesh/ops_set.prv.gz"));
    try (Runs runs =
            Paraver.reader().workspace(Workspace.defaults().withThreads(workers)).readAll(traces);
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Paraver.write(fused, folder.resolve(name));
      assertThat(read(folder.resolve(name))).isEqualTo(Traces.bursts(fused));
    }
    return Files.readAllBytes(folder.resolve(name));
  }

  @Test
  void aLateRecordAtTheStartDrawsAllAddedRecordsBeforeIt() {
    StringBuilder records = new StringBuilder(Traces.HEADER + "2:1:1:1:1:9000000000:7:1\n");
    for (long time = 1_000_000_000; time < 1_002_000_000; time += 10) {
      records.append("2:1:1:1:1:" + time + ":50000002:8:42000050:640\n");
      records.append("2:1:1:1:1:" + (time + 2) + ":50000002:0\n");
    }
    String base = records.toString();
    Path merged =
        merge(trace("a", base, ""), trace("b", base.replace(":640", ":640:42000053:5"), LOADS));
    assertThat(merged.toFile().length() - base.length())
        .as("more than is held at once")
        .isGreaterThan(16 << 20);
  }

  @Test
  void theLargestNumbersAreCopiedUnchanged() {
    String line = "2:1:1:1:1:100:4294967293:18446744073709551615\n";
    assertThat(merge(trace("a", BASE + line, ""), trace("b", WITH_LOADS, LOADS)))
        .content()
        .endsWith(line);
  }

  @Test
  void timesAreWrittenInTheBasesUnit() {
    Path merged =
        merge(trace("a", BASE.replace("100_ns", "100"), ""), trace("b", WITH_LOADS, LOADS));
    assertThat(merged).content().contains("2:1:1:1:1:30:42000053:50:");
  }

  @Test
  void nativeCountersGoByLabelAndAClashingNumberIsChanged() {
    String one =
        BASE.replace(":640", ":640:42001040:1:42001041:2")
            .replace(":900", ":900:42001040:3:42001041:4");
    Path merged =
        merge(
            trace("a", one, "7 42001040 STALLS [x]\n7 42001041 SHARED [x]\n"),
            trace("b", one, "7 42001040 SHARED [x]\n7 42001041 OTHER [x]\n"));
    try (Run run = Paraver.read(merged)) {
      assertThat(run.counters())
          .extracting(Counter::name)
          .containsExactly("PAPI_TOT_INS", "STALLS", "SHARED", "OTHER");
      assertThat(Traces.bursts(run)).containsExactly("10-30 640 1 2 2", "40-70 900 3 4 4");
    }
  }

  @Test
  void aValueThatFillsASetChangesZeroComesBeforeIt() {
    String rotating =
        BASE.replace(
                "30:50000002:8:42000050:640",
                "30:41999999:2:42000050:640:42000053:0\n2:1:1:1:1:30:50000002:8")
            .replace("40:50000002:0:42000050:7", "40:50000002:0:42000050:7:42000053:1")
            .replace(":900", ":900:42000053:91");
    Path merged = merge(trace("a", rotating, LOADS), trace("b", WITH_LOADS, LOADS));
    assertThat(merged).content().containsSubsequence(":30:42000053:50:", ":30:41999999:2:");
    assertThat(read(merged)).containsExactly("10-30 640 50", "40-70 900 91");
  }

  @Test
  void oddLabelsAreReadAndValuesWithoutATypeAreLeftOut() {
    String odd = "\nEVENT_TYPE\n0 -3 Negative\nVALUES\n-1 minus\n \nEVENT_TYPE\nVALUES\n1 orphan\n";
    merge(trace("a", BASE, odd), trace("b", WITH_LOADS, LOADS));
    assertThat(folder.resolve("m.pcf"))
        .content()
        .contains("-1 minus", "42000053 PAPI_LD_INS [Loads]")
        .doesNotContain("orphan", "\n \n");
  }

  @Test
  void aMergedTraceTakesOneMoreRunAndKeepsItsStatuses() {
    Path first =
        merge(
            "first.prv",
            Fusion.builder().keepDuplicates(true),
            trace("a", BASE, ""),
            trace("b", WITH_LOADS.replace(":640:", ":5000:"), LOADS));
    Path stores =
        trace("c", WITH_LOADS.replace("42000053", "42000054"), "7 42000054 PAPI_SR_INS [Stores]\n");
    try (Run run = Paraver.read(merge(first, stores))) {
      BurstTable bursts = run.bursts(new ThreadId(1, 1, 1));
      assertThat(run.provenance().orElseThrow().inputs())
          .extracting(Provenance.Input::name)
          .containsExactly("a.prv", "b.prv", "c.prv");
      assertThat(List.of(bursts.status(2, 0), bursts.status(2, 1), bursts.status(3, 0)))
          .containsExactly(Status.DIFFERS, Status.CONFIRMED, Status.CONFIRMED);
      assertThat(bursts.count(run.counterIndex("PAPI_TOT_INS@2"), 0, Part.HEAD)).isEqualTo(5000);
    }
  }

  @Test
  void anOutputNeverReplacesAnInputsLabels() {
    Path base = trace("a", BASE, "");
    Path other = trace("b", WITH_LOADS, LOADS);
    assertThatThrownBy(() -> merge("a.prv.gz", Fusion.builder(), base, other))
        .hasMessageContaining("would replace an input");
    assertThat(folder.toFile().list()).hasSize(4);
  }

  @Test
  void aBaseThatChangesDuringTheMergeLeavesNoOutput() {
    Path base = trace("a", BASE, "");
    try (Runs runs = Paraver.readAll(List.of(base, trace("b", WITH_LOADS, LOADS)))) {
      FusedTable fused = Fusion.withDefaults().fuse(runs);
      trace("a", Traces.HEADER, "");
      assertThatThrownBy(() -> Paraver.write(fused, folder.resolve("m.prv")))
          .hasMessageContaining("changed");
    }
    assertThat(folder.toFile().list()).hasSize(4);
  }

  private static List<String> read(Path prv) {
    try (Run run = Paraver.read(prv)) {
      return Traces.bursts(run);
    }
  }
}
