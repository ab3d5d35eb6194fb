package io.prvfuse.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Setting;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesTest {
  private static final long SECOND = 1_000_000_000;
  private static final Duration START = Duration.ofSeconds(1_700_000_000);
  private static final String HEADER = "#Time,Time_usec,ProducerName,component_id,job_id,energy\n";
  private static final String LDMS =
      HEADER
          + """
          1700000000.000000,0,a,1,0,1000
          1700000000.000000,0,b.cluster,2,0,70
          1700000001.000000,0,a,1,0,1100
          1700000001.000000,0,elsewhere,3,0,5
          1700000002.000000,0,b.cluster,2,0,80
          1700000002.000000,0,a,1,0,1400
          """;
  private static final String PERF =
      """
      # started on Tue Nov 14 22:13:20 2023

           1.000000000,100.00,Joules,power/energy-pkg/,1000000000,100.00,,
           2.000000000,300.00,Joules,power/energy-pkg/,1000000000,100.00,,
      """;
  // The first second's 100 are halved between two ranks; the next second's 300 fall on one.
  private static final List<Double> ON_A = List.of(25.0, 325.0, 50.0);

  @TempDir Path folder;
  private Run run;

  /** On node a, rank 1 works 0.5 s and 1.5 s, and rank 2 for 1 s. On node b, rank 3 works 2 s. */
  @BeforeEach
  void readTrace() {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS");
    trace
        .rank(1)
        .node("a")
        .call("MPI_Init")
        .compute(SECOND / 2, 1)
        .call("MPI_Comm_rank")
        .compute(3 * SECOND / 2 - 300, 1)
        .call("MPI_Finalize");
    trace.rank(2).node("a").call("MPI_Init").compute(SECOND - 100, 1).call("MPI_Finalize");
    trace.rank(3).node("b").call("MPI_Init").compute(2 * SECOND - 200, 1).call("MPI_Finalize");
    run = Paraver.read(trace.write(folder.resolve("t.prv")));
  }

  @AfterEach
  void closeTrace() {
    run.close();
  }

  private Path file(String name, String text) {
    return file(name, text, StandardCharsets.UTF_8);
  }

  private Path file(String name, String text, Charset charset) {
    try {
      return Files.writeString(folder.resolve(name), text, charset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Samples.Builder ldms(String text) {
    return Samples.of(run).file(file("store.csv", text), START);
  }

  private Samples.Builder perf(String text) {
    return Samples.of(run).file(file("perf-a.csv", text), Duration.ZERO);
  }

  /** The last column, to three places; -1 for an empty cell. */
  private static List<Double> cells(Run run, Samples samples) {
    return TablesTest.text(BurstRows.of(run).with(samples).table(), TableFormat.CSV)
        .lines()
        .skip(1)
        .map(line -> line.substring(line.lastIndexOf(',') + 1))
        .map(cell -> cell.isEmpty() ? -1 : Math.rint(Double.parseDouble(cell) * 1000) / 1000)
        .toList();
  }

  private List<Double> cells(Samples.Builder samples) {
    return cells(run, samples.join());
  }

  private static String onA(long... values) {
    StringBuilder text = new StringBuilder(HEADER);
    for (int i = 0; i < values.length; i++) {
      text.append(1_699_999_998 + i).append(".0,0,a,1,0,").append(values[i]).append('\n');
    }
    return text.toString();
  }

  @Test
  void amountsAreSharedByNodeAndUsefulTime() {
    Samples samples = ldms(LDMS).join();
    assertThat(samples.columns()).containsExactly(Column.decimal("apportioned_energy"));
    assertThat(cells(run, samples)).containsExactly(25.0, 325.0, 50.0, 10.0);
    assertThat(String.join("\n", samples.notes()))
        .contains("cumulative (a growing total): energy", "hold 100.0 %");
  }

  @Test
  void resetCountsOnFromZero() {
    Samples samples = ldms(onA(5000, 5100, 5200, 5300, 300, 400)).join();
    assertThat(cells(run, samples)).startsWith(25.0, 325.0, 50.0);
    assertThat(samples.notes()).anyMatch(note -> note.startsWith("Reset"));
  }

  @Test
  void valuesThatGoUpAndDownAreAmounts() {
    assertThat(cells(ldms(onA(90, 120, 110, 100, 300, 280)))).startsWith(25.0, 325.0, 50.0);
  }

  @Test
  void kindCanBeOverridden() {
    String rising = onA(1, 2, 3, 100, 300);
    assertThat(cells(ldms(rising).kind("en*", SampleKind.DELTA))).startsWith(25.0, 325.0, 50.0);
    Samples level = ldms(rising).kind("energy", SampleKind.LEVEL).join();
    assertThat(level.columns()).containsExactly(Column.decimal("node_mean_energy"));
    assertThat(cells(run, level)).containsExactly(100.0, 233.333, 100.0, -1.0);
  }

  @Test
  void microsecondsRepeatSecondsButAddToMilliseconds() {
    Duration start = START.plusNanos(250_900_000);
    String seconds = LDMS.replace(".000000,0,", ".250900,250900,");
    String rounded = LDMS.replace(".000000,0,", ",250900,");
    String millis = LDMS.replace("#Time,", "#Time_msec,").replace(".000000,0,", "250,900,");
    for (String text : List.of(seconds, rounded, millis)) {
      assertThat(cells(Samples.of(run).file(file("s.csv", text), start)))
          .containsExactly(25.0, 325.0, 50.0, 10.0);
    }
  }

  @ParameterizedTest
  @CsvSource({"meminfo,meminfo.HEADER", "meminfo.1700000000,meminfo.HEADER.1700000000"})
  void headerMayStandInItsOwnFile(String rows, String header) {
    Path headerFile = file(header, HEADER);
    Path rowFile = file(rows, LDMS.substring(HEADER.length()));
    assertThat(cells(Samples.of(run).file(rowFile, START)))
        .containsExactly(25.0, 325.0, 50.0, 10.0);
    assertThat(Samples.files(rowFile)).containsExactly(rowFile, headerFile);
  }

  @Test
  void rolledOverFilesAreOneSeries() {
    int cut = LDMS.indexOf("1700000002");
    Samples.Builder both =
        ldms(LDMS.substring(0, cut)).file(file("next.csv", HEADER + LDMS.substring(cut)), START);
    assertThat(cells(both)).containsExactly(25.0, 325.0, 50.0, 10.0);
  }

  /** Three samples of node a, whose rows are given for totals that grow by 100 and then 300. */
  private static String store(String columns, LongFunction<String> rows) {
    StringBuilder text = new StringBuilder("#Time,Time_usec," + columns + "\n");
    long[] totals = {1000, 1100, 1400};
    for (int second = 0; second < totals.length; second++) {
      String time = 1_700_000_000 + second + ".000000,0,";
      rows.apply(totals[second]).lines().forEach(row -> text.append(time + row + "\n"));
    }
    return text.toString();
  }

  static Stream<Arguments> stores() {
    return Stream.of(
        Arguments.of(
            store("ProducerName,ca_name,port,e", n -> "a,mlx0,1,7\na,mlx0,2,9\na,mlx1,1," + n),
            "e#mlx0#1 e#mlx0#2 e#mlx1#1"),
        Arguments.of(store("ProducerName,ca_name,port,e", n -> "a,mlx0,1," + n), "e"),
        Arguments.of(store("ProducerName,component_id,e", n -> "a,1,7\na,2," + n), "e#1 e#2"),
        Arguments.of(
            store(
                "ProducerName,up,net_entry_idx,net_name,net_e", n -> "a,5,0,lo,7\na,5,1,ib0," + n),
            "up net_e#lo net_e#ib0"),
        Arguments.of(store("ProducerName,e_entry_idx,e", n -> "a,0,7\na,1," + n), "e#0 e#1"),
        Arguments.of(store("producer,instance,job_id,e", n -> "a,a/x,0," + n), "e"),
        Arguments.of(store("producer,instance,e", n -> "a,a/x,7\na,a/y," + n), "e#x e#y"),
        Arguments.of(
            store(
                "ProducerName,job_id.userdata,job_id.value,e.userdata,e.value",
                n -> "a,0,77,5," + n),
            "e"),
        Arguments.of(store("ProducerName,user,e", n -> (n > 1000 ? "a,me," : "a,root,") + n), "e"),
        Arguments.of(store("ProducerName,remark,e", n -> "a,at " + n + "," + n), "e"),
        Arguments.of(
            store("ProducerName,unused,e", n -> "a,NaN," + n).replace(",0,a", ",NaN,a"),
            "unused e"),
        Arguments.of(store("ProducerName,e", n -> "a," + n) + ",0,a,1500\n", "e"));
  }

  @ParameterizedTest
  @MethodSource("stores")
  void eachDeviceOfAStoreGetsItsOwnColumnAndLabelsGetNone(String text, String columns) {
    Samples samples = ldms(text).join();
    assertThat(samples.columns())
        .extracting(column -> column.name().replace("apportioned_", ""))
        .containsExactly(columns.split(" "));
    assertThat(cells(run, samples).subList(0, 3)).isEqualTo(ON_A);
  }

  @Test
  void devicesThatAreReadInOneRoundCoverTheSameBursts() {
    String text =
        store("ProducerName,port,e", n -> "a,1,7\na,2," + n)
            .replace(".000000,0,a,2", ".000020,20,a,2");
    assertThat(cells(ldms(text)).subList(0, 3)).isEqualTo(ON_A);
  }

  @Test
  void kindOfAMetricHoldsForAllItsDevices() {
    String text = store("ProducerName,gpu_id,watts", n -> "a,0,7\na,1," + n);
    assertThat(ldms(text).kind("watts", SampleKind.LEVEL).join().columns())
        .extracting(Column::name)
        .containsExactly("node_mean_watts#0", "node_mean_watts#1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "NaN", "-nan", "inf"})
  void cellWithNoValueIsMissing(String cell) {
    String text = onA(90, 120, 110, 100, 300, 280).replace(",300", "," + cell);
    assertThat(cells(ldms(text))).startsWith(25.0, -1.0, 50.0);
  }

  @ParameterizedTest
  @CsvSource({"100.00,325.0", "0.00,-1.0"})
  void idleThreadCountsNothingButOneThatLostItsCounterIsMissing(String percent, double cell) {
    String text =
        "1.0,app-7,100,,e,1,100.00\n1.0,app-8,<not counted>,,e,0,100.00\n"
            + "2.0,app-7,300,,e,1,100.00\n2.0,app-8,<not counted>,,e,0,"
            + percent;
    assertThat(cells(perf(text))).startsWith(25.0, cell, 50.0);
  }

  @Test
  void producerCanStandForANode() {
    assertThat(cells(ldms(LDMS.replace(",a,", ",s0,")).node("s0", "a")))
        .containsExactly(25.0, 325.0, 50.0, 10.0);
  }

  @Test
  void spreadsheetsSpellingsGiveTheSameResult() {
    String german =
        LDMS.replace(",1100", ",1_100")
            .replace(',', ';')
            .replace(".000000", ",000000")
            .replace("1_100", "1.100");
    for (Path file :
        List.of(
            file(
                "1.csv",
                "\ufeffsep=;\r\nEnergy of job 7;;;\r\n;;;;;\r\n" + german.replace("\n", ";\r\n")),
            file(
                "4.csv",
                LDMS.replace("energy\n", "energy\ns,us,,,,J\n").replace("1400", "1.4E+03")),
            file("2.csv", LDMS.replace(',', '\t'), StandardCharsets.UTF_16),
            file(
                "3.csv",
                LDMS.replace(",1400", ",\"1,400\"").replace("elsewhere", "né"),
                StandardCharsets.ISO_8859_1))) {
      assertThat(cells(Samples.of(run).file(file, START)))
          .as("%s", file)
          .containsExactly(25.0, 325.0, 50.0, 10.0);
    }
  }

  @Test
  void perfFileNamesItsNodeAndOtherNodesStayEmpty() {
    Samples samples = perf(PERF).join();
    assertThat(cells(run, samples)).containsExactly(25.0, 325.0, 50.0, -1.0);
    assertThat(samples.notes()).anyMatch(note -> note.contains("no samples for b"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.0,CPU0,60,,e,1,100.00\n1.0,CPU1,40,,e,1,100.00\n2.0,CPU0,300,,e,1,100.00\n2.0,CPU1,0,,e,1,100.00",
        "1.0,S0,8,100,,e,1,100.00\n1.0,S1,0,<not counted>,,e,0,100.00\n2.0,S0,8,300,,e,1,100.00",
        "1.0,100,,e,1,100.00,,\n1.0,,,,,0.5,stalls\n1.0,101,,e,1,100.00,,\nresidual 3\n2.0,300,,e,1,100.00,,",
        "1.0,100,00,Joules,e,1,100,00,,\n2.0,300,00,Joules,e,1,100,00,,\n summary,400,00,Joules,e,1,100,00,,",
        "1.0;100,00;Joules;e;1;100,00;;\n2.0;300,00;Joules;e;1;100,00;;"
      })
  void perfsLayoutsAreRead(String text) {
    assertThat(cells(perf(text)).subList(0, 3)).isEqualTo(ON_A);
  }

  @Test
  void perfsEventMayHoldCommas() {
    assertThat(perf(PERF.replace("power/energy-pkg/", "imc/event=0x4,umask=0x3/")).join().columns())
        .containsExactly(Column.decimal("apportioned_imc/event=0x4,umask=0x3/"));
  }

  @Test
  void notCountedIsMissingAndTheLossIsTold() {
    Samples samples = perf(PERF.replace("300.00", "<not counted>")).join();
    assertThat(cells(run, samples)).containsExactly(25.0, -1.0, 50.0, -1.0);
    assertThat(samples.notes())
        .anyMatch(note -> note.matches(".*hold 75.0 %.*; 25.0 % fell on bursts.*"));
  }

  @Test
  void timeOutsideTheTraceKeepsItsPartOfAnInterval() {
    Path file = file("a.csv", "4.0,400,,e,1,100.00,,");
    assertThat(cells(Samples.of(run).file(file, Duration.ofSeconds(1))))
        .containsExactly(33.333, 100.0, 66.667, -1.0);
  }

  static Stream<Arguments> badFiles() {
    return Stream.of(
        Arguments.of("", "neither"),
        Arguments.of("PK\3\4\0\0\0", "not a text file"),
        Arguments.of(LDMS.substring(HEADER.length()), ".HEADER"),
        Arguments.of("102.63,msec,task-clock,102629939,100.00,1.026,CPUs utilized", "perf stat -I"),
        Arguments.of(HEADER, "no samples"),
        Arguments.of(LDMS + "#REF!,0,a,1,0,1500", "a.csv:8: Time is '#REF!'"),
        Arguments.of(LDMS + "1700000003.000000,0,a", "a.csv:8: the row has 3 cells"),
        Arguments.of(LDMS.replace("1100", "11x0"), "a.csv:4: energy is '11x0'"),
        Arguments.of(
            LDMS.replace("1100", "1.1E+12"), "a.csv:4: energy is '1.1E+12': a spreadsheet"),
        Arguments.of(
            LDMS.replace(".000000", "").replace(',', ';').replace("1100", "1.100"), "thousands"),
        Arguments.of(LDMS + "1700000002.000000,0,a,1,0,9\n", "two values"),
        Arguments.of(LDMS.replace("17000", "16000"), "miss the trace"),
        Arguments.of(HEADER + "1700000001.0,0,c,1,0,5", "PRODUCER=NODE"),
        Arguments.of(PERF + "3.0,12", "a.csv:5: the row names no event"),
        Arguments.of(PERF + PERF, "a.csv:5: a second run"));
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void badFileNamesTheCause(String text, String cause) {
    assertThatThrownBy(Samples.of(run).file(file("a.csv", text), START)::join)
        .isInstanceOf(PrvfuseException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void clocksAndNodesAreNeverGuessed() {
    assertThatThrownBy(Samples.of(run).file(file("s.csv", LDMS))::join)
        .isInstanceOfSatisfying(
            PrvfuseException.class,
            e -> assertThat(e.settings()).containsExactly(Setting.SAMPLES_START));
    assertThatThrownBy(Samples.of(run).file(file("a.csv", PERF))::join)
        .isInstanceOfSatisfying(
            PrvfuseException.class,
            e -> assertThat(e.settings()).containsExactly(Setting.SAMPLES_START));
    assertThatThrownBy(Samples.of(run).file(file("p.csv", PERF), Duration.ZERO)::join)
        .hasMessageContaining("p.csv=NODE");
    assertThatThrownBy(ldms(LDMS).kind("enrgy", SampleKind.DELTA)::join)
        .hasMessageContaining("'enrgy'");
    assertThatThrownBy(ldms(LDMS).node("s9", "a")::join).hasMessageContaining("'s9'");
  }

  @Test
  void traceBringsItsOwnUncoreSamplesAndTimeOfDay() {
    file("u.pcf", "EVENT_TYPE\n7 46096880 skx_unc_imc0::UNC_M_CAS_COUNT:RD:cpu=0 [DRAM reads]\n");
    file("u.row", "LEVEL NODE SIZE 1\na\n");
    Path prv =
        file(
            "u.prv",
            """
            #Paraver (01/01/2026 at 00:00):2000000000_ns:1(2):2:1(1:1),1(1:1)
            2:1:1:1:1:0:40000050:1700000000000000000:50000003:31
            1:1:1:1:1:100:999999900:1
            1:2:2:1:1:100:2000000000:1
            2:1:1:1:1:100:50000003:0
            2:1:1:1:1:999999900:50000002:8
            1:1:1:1:1:1000000000:1999999900:1
            2:1:1:1:1:1000000000:50000002:0
            2:2:2:1:1:1000000000:30000000:3:46096880:640
            2:1:1:1:1:1999999900:50000003:32
            2:1:1:1:1:2000000000:50000003:0
            2:2:2:1:1:2000000000:30000000:3:46096880:64
            """);
    try (Run uncore = Paraver.read(prv)) {
      assertThat(cells(uncore, Samples.of(uncore).join())).containsExactly(640.0, 64.0);
      assertThat(cells(uncore, Samples.of(uncore).file(file("s.csv", LDMS)).join()))
          .startsWith(100.0, 300.0);
    }
  }

  @Test
  void totalIsConservedOnARecordedTrace() {
    try (Run lts = Paraver.read(ProjectFiles.testdata("lts/ins_mix.prv.gz"))) {
      BurstTable first = lts.bursts(lts.threads().get(0));
      double middle = first.beginNs(first.size() / 2) / 1e9;
      String text =
          middle + ",1000000,,e,1,100.00\n" + lts.durationNs() / 1e9 + ",3000000,,e,1,100.00\n";
      Samples samples = Samples.of(lts).file(file("p.csv", text), Duration.ZERO).join();
      assertThat(cells(lts, samples).stream().mapToDouble(cell -> Math.max(cell, 0)).sum())
          .isCloseTo(4e6, within(1.0));
    }
  }
}
