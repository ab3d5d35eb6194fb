package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.paraver.internal.labels.CounterLabel;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kinds of trace that users have. */
class ReadingTest {
  private static final ThreadId FIRST = new ThreadId(1, 1, 1);
  private static final List<String> EXPECTED = List.of("10-30 640", "40-70 900");
  private static final String CLEAN = Traces.HEADER + Traces.TWO_BURSTS;

  @TempDir Path folder;

  private Path trace(String records) {
    return trace(records, Traces.LABELS);
  }

  private Path trace(String records, String pcf) {
    return Traces.write(folder, "t", Traces.HEADER + records, pcf);
  }

  static Stream<String> spellings() {
    return Stream.of(
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\uFEFF" + CLEAN,
        CLEAN.strip(),
        CLEAN.replace("\n", "\n\n \n"),
        CLEAN.replace(
            "1(1):1:1(1:1)\n",
            "0:1:1(1:1,),1\nc:1:1:1:1\nc:1:92:1:-1\n# a note\n4:1:1:1:1:5:91:0\n"),
        CLEAN.replace(":42000050:640", ":42000050:0:42000050:640"),
        CLEAN.replace(":42000050:640", "\n2:1:1:1:1:30:42000050:640"),
        CLEAN.replace(
            ":42000050:640", ":50000061:1:50000061:0:4294967293:18446744073709551615:42000050:640"),
        CLEAN.replace("2:1:1:1:1:30:50000002:8:42000050:640\n", "")
            + "2:1:1:1:1:30:50000002:8:42000050:640\n",
        CLEAN
            .replace("100_ns", "20_ns")
            .replaceAll("(?m)^1:.*\n", "")
            .replaceAll("(?m)^2:1:", "2:0:"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingGivesTheSameBursts(String text) {
    assertThat(read(Traces.write(folder, "a b", text, Traces.LABELS))).isEqualTo(EXPECTED);
  }

  @Test
  void gzipIsKnownByItsContentAndMayHaveSeveralMembers() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(Traces.gzip(CLEAN.substring(0, 99)));
    members.write(Traces.gzip(CLEAN.substring(99)));
    assertThat(read(Traces.write(folder.resolve("plain.prv"), members.toByteArray())))
        .isEqualTo(EXPECTED);
  }

  @Test
  void labelsAreFoundBesideANameWithDotsAndMayBeLatin1() {
    String labels = "EVENT_TYPE\r\n7 42000050 OWN [durée]\r\n";
    Traces.write(
        folder.resolve("x.filter3.chop1.pcf"), labels.getBytes(StandardCharsets.ISO_8859_1));
    try (Run run =
        Paraver.read(Traces.write(folder.resolve("x.filter3.chop1.prv.gz"), Traces.gzip(CLEAN)))) {
      assertThat(run.counters()).containsExactly(new Counter("OWN", "durée"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      PAPI_L1_DCM [L1D cache misses]                 | PAPI_L1_DCM
      PAPI_L1_DCM ([L1D cache misses])               | PAPI_L1_DCM
      (PAPI_L1_DCM) L1D cache misses (all)           | PAPI_L1_DCM
      L1D cache misses (PAPI_L1_DCM)                 | PAPI_L1_DCM
      Absolute PAPI_L1_DCM [L1D cache misses]        | PAPI_L1_DCM
      Instructions completed (Instr completed)       | PAPI_TOT_INS
      imc0::CAS_COUNT:RD:cpu=0 ([TBD, masks (all)])  | imc0::CAS_COUNT:RD:cpu=0
      RESOURCE_STALLS:SB                             | RESOURCE_STALLS:SB
      Level 2 misses (L2 misses) []                  | Level 2 misses (L2 misses)
      """)
  void aCounterIsNamedByItsLabel(String label, String name) {
    assertThat(CounterLabel.parse(label).name()).isEqualTo(name);
  }

  @Test
  void withoutLabelsPresetsAndCallsAreKnownByNumber() {
    String text = CLEAN.replace(":42000050:640", ":42000050:640:42001040:3");
    try (Run run =
        Paraver.read(
            Traces.write(folder.resolve("bare.prv"), text.getBytes(StandardCharsets.UTF_8)))) {
      assertThat(run.counters())
          .extracting(Counter::name)
          .containsExactly("PAPI_TOT_INS", "counter_42001040_of_bare");
      assertThat(run.bursts(FIRST).site(0, Side.NEXT))
          .isEqualTo(new Site("MPI_Barrier", "", "", true));
      assertThat(run.warnings()).hasSize(2).anyMatch(warning -> warning.contains("42001040"));
    }
  }

  @Test
  void timesThatBeginAlikeAndEndOtherwiseAreEachReadWhole() {
    StringBuilder records = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (long power = 1_000_000; power <= 10_000_000_000_000_000L; power *= 10) {
      for (long begin : new long[] {power - 2, power + 7, 2 * power - 1}) {
        records.append(
            "2:1:1:1:1:%d:50000002:0\n2:1:1:1:1:%d:50000002:8:42000050:5\n"
                .formatted(begin, begin + 3));
        expected.add(begin + "-" + (begin + 3) + " 5");
      }
    }
    assertThat(read(trace(records.toString()))).isEqualTo(expected);
  }

  @Test
  void microsecondsBecomeNanoseconds() {
    Path prv = Traces.write(folder, "t", CLEAN.replace("100_ns", "100"), Traces.LABELS);
    assertThat(read(prv)).containsExactly("10000-30000 640", "40000-70000 900");
  }

  @ParameterizedTest
  @ValueSource(strings = {"9223512060668553767", "18446744073709551615", "-5"})
  void anImpossibleCountIsMissingWithAWarning(String value) {
    try (Run run = Paraver.read(trace(Traces.TWO_BURSTS.replace(":640", ":" + value)))) {
      assertThat(Traces.bursts(run)).containsExactly("10-30 -", "40-70 900");
      assertThat(run.warnings()).singleElement().asString().contains("t.prv:5:");
    }
  }

  @Test
  void aFailedPollEndsTheHeadAndAFlushIsNoWork() {
    try (Run run =
        Paraver.read(
            trace(
                """
        1:1:1:1:1:10:20:1
        2:1:1:1:1:10:50000003:0:42000050:7
        1:1:1:1:1:20:25:12
        2:1:1:1:1:20:40000003:1:42000050:100
        1:1:1:1:1:25:60:1
        2:1:1:1:1:25:40000003:0:42000050:5000
        2:1:1:1:1:40:50000304:0:42000050:30
        2:1:1:1:1:60:50000304:9
        2:1:1:1:1:60:50000003:39:42000050:777
        """))) {
      BurstTable bursts = run.bursts(FIRST);
      assertThat(Traces.bursts(run)).containsExactly("10-40 130");
      assertThat(bursts.usefulNs(0, Part.HEAD)).isEqualTo(25);
      assertThat(bursts.count(0, 0, Part.TAIL)).isEqualTo(777);
    }
  }

  @Test
  void aBurstAcrossAGapInTracingHasNoCounters() {
    String gap =
        "2:1:1:1:1:15:40000012:0:42000050:1\n2:1:1:1:1:25:40000012:1:42000050:2\n2:1:1:1:1:30:";
    assertThat(read(trace(Traces.TWO_BURSTS.replace("2:1:1:1:1:30:", gap))))
        .containsExactly("10-30 -", "40-70 900");
  }

  @Test
  void aCutTracesFirstReadCoversWorkBeforeTheCut() {
    String cut =
        "#20260101:CUTTER:WXPARAVER:a.prv:5:5:105\n2:1:1:1:1:10:50000001:0:50000002:0:41999999:0\n";
    String records = cut + Traces.TWO_BURSTS.replaceAll("2:1:1:1:1:(5|10):.*\n", "");
    assertThat(read(trace(records))).containsExactly("10-30 -", "40-70 900");
  }

  @Test
  void theZerosOfASetChangeMeasureNothing() {
    assertThat(
            read(
                trace(
                    """
        2:1:1:1:1:0:41999999:1:42000050:0:42000053:0
        2:1:1:1:1:10:50000003:0:42000050:7:42000053:7
        2:1:1:1:1:30:41999999:2:42000050:640:42000053:0:42000054:0
        2:1:1:1:1:30:50000002:8
        2:1:1:1:1:40:50000002:0:42000050:7:42000054:7
        2:1:1:1:1:70:50000003:32:42000050:900:42000054:40
        """)))
        .containsExactly("10-30 640 0 -", "40-70 900 - 40");
  }

  @Test
  void absoluteCountersBecomeDeltasAndAreNeverSummed() {
    String records =
        """
        2:1:1:1:1:10:50000003:0:43000050:1000
        2:1:1:1:1:20:30000000:1:43000050:1200
        2:1:1:1:1:30:50000002:8:43000050:1640:45000006:3
        2:1:1:1:1:40:50000002:0:43000050:1700
        2:1:1:1:1:70:50000003:32:43000050:2600
        """;
    String labels =
        "EVENT_TYPE\n7 43000050 Absolute PAPI_TOT_INS [Instr]\n0 45000006 Soft page faults\n";
    assertThat(read(trace(records, labels))).isEqualTo(EXPECTED);
    assertThat(
            read(
                trace(
                    Traces.TWO_BURSTS.replace(":640", ":640:43000050:99"), Traces.LABELS + labels)))
        .isEqualTo(EXPECTED);
  }

  @Test
  void inBurstModeAndWithoutCallsABurstIsARunningState() {
    String states =
        """
        1:1:1:1:1:10:30:1
        2:1:1:1:1:10:60000018:1:42000050:7
        2:1:1:1:1:30:60000018:0:42000050:640
        1:1:1:1:1:40:70:1
        2:1:1:1:1:40:42000050:7
        2:1:1:1:1:70:42000050:900
        """;
    try (Run run =
        Paraver.read(
            trace(states, Traces.LABELS + "EVENT_TYPE\n0 60000018 F\nVALUES\n1 a..p [a_loop]\n"))) {
      assertThat(Traces.bursts(run)).isEqualTo(EXPECTED);
      assertThat(run.bursts(FIRST).site(0, Side.NEXT).caller()).isEqualTo("a_loop");
    }
    String init = "2:1:1:1:1:0:40000018:2:50000003:31\n2:1:1:1:1:2:50000003:0\n";
    assertThat(read(trace(init + states + "2:1:1:1:1:90:50000003:32\n"))).isEqualTo(EXPECTED);
  }

  @Test
  void callersAreKnownByLabelAndMessagesBelongToTheirCalls() {
    String labels =
        "EVENT_TYPE\n0 70000001 C\nVALUES\n3 solve\n4 solve\nEVENT_TYPE\n0 80000001 L\nVALUES\n5 12 (a.c, app)\n";
    Path prv =
        Traces.write(
            folder,
            "t",
            """
        #Paraver (01/01/2026 at 00:00):100_ns:1(2):2:1(1:1),1(1:1),0
        2:1:1:1:1:0:50000003:0
        2:1:1:1:1:10:50000001:4:70000001:3:80000001:5
        2:1:1:1:1:20:50000001:0
        3:2:2:1:1:3:4:1:1:1:1:20:60:-2147483648:9
        2:1:1:1:1:50:50000001:5
        2:1:1:1:1:50:70000001:4:80000001:5
        2:1:1:1:1:60:50000001:0
        2:2:2:1:1:61:46000999:42
        """,
            labels);
    try (Run run = Paraver.read(prv)) {
      BurstTable bursts = run.bursts(FIRST);
      assertThat(bursts.site(1, Side.PREVIOUS).caller()).isEqualTo("solve (a.c:12)");
      assertThat(bursts.site(1, Side.NEXT).caller()).isEqualTo("solve (a.c:12)");
      assertThat(bursts.bytes(0, Side.PREVIOUS)).isEqualTo(BurstTable.MISSING);
      assertThat(bursts.bytes(1, Side.PREVIOUS))
          .isEqualTo(1L << 31)
          .isEqualTo(bursts.bytes(1, Side.NEXT));
      assertThat(bursts.partner(0, Side.NEXT)).isEqualTo(1);
      assertThat(run.threads()).containsExactly(FIRST);
      assertThat(run.samples())
          .singleElement()
          .satisfies(series -> assertThat(series.value(0)).isEqualTo(42));
    }
  }

  @Test
  void aCommunicatorIsKnownByItsMembers() {
    String declared = "c:1:1:2:1:2\nc:1:2:1:1\n";
    long world = barrierOn(declared, 1);
    assertThat(world).isNotZero().isNotEqualTo(barrierOn(declared, 2));
    assertThat(barrierOn("c:1:1:1:1\r\nc:1:7:2:1:2\r\n", 7)).isEqualTo(world);
    assertThat(barrierOn(declared, 3)).isZero();
    assertThat(barrierOn(declared + "i:1:3:1:1:2:1\n", 3)).isNotIn(0L, world);
  }

  private long barrierOn(String declared, int id) {
    String records = Traces.TWO_BURSTS.replace(":640", ":640:50100004:" + id);
    try (Run run = Paraver.read(trace(declared + records))) {
      CallColumns calls = BurstColumns.of(run, FIRST).calls;
      assertThat(calls.communicator(2)).isZero();
      return calls.communicator(1);
    }
  }

  @Test
  void theResultDoesNotDependOnTheThreadCount() {
    Path prv = ProjectFiles.testdata("lulesh/ins_mix.prv.gz");
    try (Run one = Paraver.reader().workspace(Workspace.defaults().withThreads(1)).read(prv);
        Run many = Paraver.reader().workspace(Workspace.defaults().withThreads(7)).read(prv)) {
      assertThat(Traces.bursts(many)).hasSize(10940).isEqualTo(Traces.bursts(one));
    }
  }

  @Test
  void everyPublicTraceHasBursts() throws IOException {
    try (Stream<Path> files = Files.walk(ProjectFiles.reference("traces/public"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".prv.gz")))
          .hasSizeGreaterThan(10)
          .allSatisfy(prv -> assertThat(read(prv)).isNotEmpty());
    }
  }

  private static List<String> read(Path prv) {
    try (Run run = Paraver.read(prv)) {
      return Traces.bursts(run);
    }
  }
}
