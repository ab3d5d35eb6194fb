package io.prvfuse.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BurstRowsTest {
  private static final String CALLS =
      "prev_call,prev_caller,prev_bytes,prev_partner,next_call,next_caller,next_bytes,next_partner";

  @TempDir Path folder;
  private final List<Run> open = new ArrayList<>();

  @AfterEach
  void closeRuns() {
    open.forEach(Run::close);
  }

  private Run read(TraceBuilder trace) {
    Run run = Paraver.read(trace.write(folder.resolve("run" + open.size() + ".prv")));
    open.add(run);
    return run;
  }

  private static List<String> lines(Table table) {
    return TablesTest.text(table, TableFormat.CSV).lines().toList();
  }

  /** The given columns of each row, joined by blanks. */
  private static List<String> cells(Table table, String... columns) {
    List<String> lines = lines(table);
    List<String> header = List.of(lines.get(0).split(","));
    assertThat(header).contains(columns);
    return lines.stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(row -> Stream.of(columns).map(name -> row[header.indexOf(name)]))
        .map(row -> row.map(cell -> cell.isEmpty() ? "-" : cell).collect(Collectors.joining(" ")))
        .toList();
  }

  private Run twoRanks() {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC");
    trace
        .rank(1)
        .call("MPI_Init")
        .compute(1000, 500, 250)
        .send("MPI_Send", 2, 0, 64)
        .compute(300, 30, -1)
        .failedPoll()
        .compute(200, 8, 0)
        .call("MPI_Barrier", "=solve");
    trace.rank(2).call("MPI_Init").compute(40, 1, 2).compute(60, 2, 2).receive("MPI_Recv", 1, 0);
    return read(trace);
  }

  /** A run with a counter of its own, which is a tenth of the instructions. */
  private Run loop(String counter, String calls, long... instructions) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    String[] names = calls.split(" ");
    for (int i = 0; i < names.length; i++) {
      rank.compute(instructions[i] / 100, instructions[i], instructions[i] / 10)
          .call("MPI_" + names[i]);
    }
    return read(trace);
  }

  private static FusedTable fuse(Fusion.Builder fusion, Run... runs) {
    return fusion
        .strategy(Strategy.PAPER)
        .noAnchor()
        .minMatchPercent(0)
        .build()
        .fuse(Runs.of(List.of(runs)));
  }

  @Test
  void eachHeadAndEachTailHasARow() {
    assertThat(lines(BurstRows.of(twoRanks()).table()))
        .containsExactly(
            "appl,task,thread,burst_id,part,begin_ns,end_ns,duration_ns,useful_ns,region,"
                + CALLS
                + ",PAPI_TOT_INS,PAPI_TOT_CYC,site",
            "1,1,1,1,head,100,1100,1000,1000,0,MPI_Init,,,,MPI_Send,,64,2,500,250,saea75accf0bf",
            "1,1,1,2,head,1200,1500,300,300,0,MPI_Send,,64,2,MPI_Barrier,'=solve,,,30,,s53449598b86b",
            "1,1,1,2,tail,1500,1700,200,200,0,MPI_Send,,64,2,MPI_Barrier,'=solve,,,8,0,s53449598b86b",
            "1,2,1,1,head,100,200,100,100,0,MPI_Init,,,,MPI_Recv,,64,1,3,4,s1b5667e0becf");
  }

  @Test
  void clusteringColumnsSpellMissingAsNan() {
    assertThat(lines(BurstRows.of(twoRanks()).clusteringColumns(true).table()))
        .containsExactly(
            "TaskId,ThreadId,Begin_Time,End_Time,Duration,Line,d_IPC,x_PAPI_TOT_INS,x_PAPI_TOT_CYC",
            "1,1,100,1100,1000,1,2.0,500,250",
            "1,1,1200,1500,300,2,nan,30,nan",
            "1,1,1500,1700,200,2,nan,8,0",
            "2,1,100,200,100,1,0.75,3,4");
  }

  @Test
  void filtersKeepTheIds() {
    BurstRows rows = BurstRows.of(twoRanks());
    assertThat(cells(rows.minDurationNs(300).table(), "burst_id", "part"))
        .containsExactly("1 head", "2 head");
    assertThat(cells(rows.ranks(new RankRange(2, 2)).table(), "task", "burst_id"))
        .containsExactly("2 1");
  }

  @Test
  void pieceRowsAreRunningStates() throws IOException {
    Path prv = folder.resolve("states.prv");
    Files.writeString(
        prv,
        """
        #Paraver (01/01/2026 at 00:00):1000_ns:1(1):1:1(1:1)
        2:1:1:1:1:0:50000003:31
        1:1:1:1:1:100:400:1
        2:1:1:1:1:100:50000003:0:42000050:1
        2:1:1:1:1:200:30000000:1:42000050:20
        1:1:1:1:1:400:500:12
        2:1:1:1:1:400:40000003:1:42000050:300
        1:1:1:1:1:500:900:1
        2:1:1:1:1:500:40000003:0:60000019:3:42000050:4000
        2:1:1:1:1:900:60000019:0:50000002:8:42000050:50000
        2:1:1:1:1:1000:50000002:0:42000050:1
        """);
    Files.writeString(
        folder.resolve("states.pcf"), "EVENT_TYPE\n0 60000019 User function\nVALUES\n3 solve\n");
    try (Run run = Paraver.read(prv)) {
      String[] columns = {"burst_id", "begin_ns", "end_ns", "useful_ns", "PAPI_TOT_INS"};
      assertThat(cells(BurstRows.of(run).table(), columns)).containsExactly("1 100 900 700 50320");
      Table pieces = BurstRows.of(run).pieces(true).table();
      assertThat(cells(pieces, columns))
          .containsExactly("1 100 400 300 320", "1 500 900 400 50000");
      assertThat(cells(pieces, "function")).containsExactly("-", "solve");
    }
  }

  @Test
  void failedPollPartsAState() {
    assertThat(
            cells(
                BurstRows.of(twoRanks()).pieces(true).table(), "burst_id", "part", "PAPI_TOT_INS"))
        .containsExactly("1 head 500", "2 head 30", "2 tail 8", "1 head 3");
  }

  @Test
  void mergeNamesEachValuesSourceAndReadsBackWithItsStatuses() {
    FusedTable fused =
        fuse(
            Fusion.builder(),
            loop("PAPI_LD_INS", "Barrier Allreduce Bcast", 100_000, 200_000, 300_000),
            loop("PAPI_SR_INS", "Barrier Allreduce", 100_000, 900_000));
    Table table = BurstRows.of(fused).table();
    assertThat(lines(table).get(0))
        .endsWith("PAPI_LD_INS,PAPI_SR_INS,status@2,duration_ns@2,source@2,origins,site");
    assertThat(cells(table, "PAPI_SR_INS", "status@2", "duration_ns@2", "source@2"))
        .containsExactly(
            "10000 unchecked 1000 1.1.1:1", "90000 unchecked 9000 1.1.1:2", "- unmatched - -");

    Paraver.write(fused, folder.resolve("merged.prv"));
    try (Run merged = Paraver.read(folder.resolve("merged.prv"))) {
      Table readBack = BurstRows.of(merged).table();
      assertThat(lines(readBack).get(0)).endsWith(",status@2,origins,site");
      assertThat(cells(readBack, "PAPI_SR_INS", "status@2"))
          .isEqualTo(cells(table, "PAPI_SR_INS", "status@2"));
    }
  }

  @Test
  void estimatesAreNamed() {
    FusedTable fused =
        fuse(
            Fusion.builder().fill(true),
            loop("PAPI_LD_INS", "Barrier Barrier Barrier", 100_000, 100_000, 100_000),
            loop("PAPI_SR_INS", "Barrier Barrier", 100_000, 100_000));
    assertThat(cells(BurstRows.of(fused).table(), "PAPI_SR_INS", "status@2", "estimated"))
        .containsExactly("10000 unchecked -", "10000 unchecked -", "10000 estimated PAPI_SR_INS");
  }

  @Test
  void estimatesStayNamedHoweverOftenTheirTraceIsMergedAgain() {
    Run merged =
        written(
            fuse(
                Fusion.builder().fill(true),
                loop("PAPI_LD_INS", "Barrier Barrier Barrier", 100_000, 100_000, 100_000),
                loop("PAPI_SR_INS", "Barrier Barrier", 100_000, 100_000)));
    for (String counter : List.of("PAPI_BR_INS", "PAPI_DP_OPS", "PAPI_SP_OPS")) {
      Run more = loop(counter, "Barrier Barrier Barrier", 100_000, 100_000, 100_000);
      FusedTable asBase = Fusion.withDefaults().fuse(Runs.of(List.of(merged, more)));
      FusedTable asOther = Fusion.withDefaults().fuse(Runs.of(List.of(more, merged)));

      assertThat(cells(BurstRows.of(asBase).table(), "estimated"))
          .containsExactly("-", "-", "PAPI_SR_INS");
      assertThat(cells(BurstRows.of(asOther).table(), "estimated").get(2)).contains("PAPI_SR_INS");
      merged = written(asBase);
    }
  }

  @Test
  void measuredValuesMergedAgainNeedNoColumnOfEstimates() {
    Run loads = loop("PAPI_LD_INS", "Barrier", 100_000);
    Run merged = written(fuse(Fusion.builder(), loads, loop("PAPI_SR_INS", "Barrier", 100_000)));
    FusedTable again = Fusion.withDefaults().fuse(Runs.of(List.of(merged, loads)));

    assertThat(lines(BurstRows.of(again).table()).get(0)).endsWith("source@3,origins,site");
  }

  private Run written(FusedTable fused) {
    Path file = folder.resolve("merged" + open.size() + ".prv");
    Paraver.write(fused, file);
    Run run = Paraver.read(file);
    open.add(run);
    return run;
  }

  @Test
  void clusteringSuiteGetsNumberedRowsThatEndInTheirCluster() {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS");
    for (int task = 1; task <= 2; task++) {
      trace
          .rank(task)
          .call("MPI_Init")
          .compute(10, 1)
          .call("MPI_Barrier")
          .compute(1000, 2)
          .failedPoll()
          .compute(1000, 3)
          .call("MPI_Finalize");
    }
    Table table = BurstRows.of(read(trace)).minDurationNs(500).clusteringSuiteColumns().table();

    assertThat(lines(table).get(0))
        .isEqualTo(
            "# Instance,TaskId,ThreadId,Begin_Time,End_Time,Duration,Line,d_IPC,x_PAPI_TOT_INS,ClusterID");
    assertThat(cells(table, "# Instance", "TaskId", "ThreadId", "d_IPC", "ClusterID"))
        .containsExactly("0 0 0 nan 0", "1 0 0 nan 0", "2 1 0 nan 0", "3 1 0 nan 0");
  }

  @Test
  void pairsListTheLeftoversOfBothSides() {
    FusedTable fused =
        fuse(
            Fusion.builder(),
            loop("PAPI_LD_INS", "Barrier Comm_dup", 100_000, 200_000),
            loop("PAPI_SR_INS", "Barrier Comm_free", 100_000, 300_000));
    assertThat(
            cells(
                Tables.pairs(fused),
                "run",
                "base_burst_id",
                "other_burst_id",
                "next_call",
                "status",
                "stage"))
        .containsExactly(
            "2 1 1 MPI_Barrier unchecked pattern",
            "2 2 - MPI_Comm_dup unmatched -",
            "2 - 2 MPI_Comm_free unmatched -");
  }

  @Test
  void counterCannotTakeAnotherColumnsName() {
    assertThat(cells(BurstRows.of(loop("region", "Barrier", 700)).table(), "region", "region#2"))
        .containsExactly("0 70");
  }
}
