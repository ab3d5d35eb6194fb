package io.prvfuse.analysis.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Run;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import io.prvfuse.testkit.Traces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupingTest {
  @TempDir Path folder;

  @Test
  void functionsJoinTheHotSpotThatLinesSplit() {
    try (Run run = Paraver.read(ProjectFiles.testdata("lulesh/ins_mix.prv.gz"))) {
      MetricReport<CodeRegion> functions = Metrics.of(run).byFunction(1);
      Map.Entry<CodeRegion, MetricGroup> first = functions.groups().entrySet().iterator().next();

      assertThat(first.getKey()).hasToString("CommRecv -> CommSend");
      assertThat(first.getValue().amount().percentOfTime(functions.total().amount()))
          .isCloseTo(51, within(0.5));
      assertThat(Metrics.of(run).byFunction(2).top(1).groups().keySet())
          .extracting(CodeRegion::nextCaller)
          .containsExactly("CalcForceForNodes");
      assertThat(Metrics.of(run).byRegion(2).top(5).groups().keySet())
          .anyMatch(region -> region.nextCaller().startsWith("CalcForceForNodes ("));
    }
  }

  @Test
  void userFunctionGetsItsOwnPiecesAndTheTotalCountsTheBurstOnce() {
    String prv =
        Traces.HEADER
            + """
            2:1:1:1:1:0:50000003:31
            1:1:1:1:1:10:90:1
            2:1:1:1:1:10:50000003:0:42000050:1:42000059:1
            2:1:1:1:1:30:60000019:1:42000050:100:42000059:100
            2:1:1:1:1:80:60000019:0:42000050:900:42000059:300
            2:1:1:1:1:90:50000003:32:42000050:100:42000059:100
            2:1:1:1:1:100:50000003:0
            """;
    String labels =
        Traces.LABELS
            + "7 42000059 PAPI_TOT_CYC [x]\n\nEVENT_TYPE\n0 60000019 User function\nVALUES\n0 End\n1 kernel\n";
    try (Run run = Paraver.read(Traces.write(folder, "a", prv, labels))) {
      MetricReport<CodeRegion> report = Metrics.of(run).byFunction(1);
      List<String> groups = new ArrayList<>();
      report
          .groups()
          .forEach(
              (region, group) ->
                  groups.add(
                      region
                          + " "
                          + group.amount().computeNs()
                          + " "
                          + group.value("ipc").orElseThrow().value()));

      assertThat(groups).containsExactly("kernel 50 3.0", "MPI_Init -> MPI_Finalize 30 1.0");
      assertThat(report.total().amount()).isEqualTo(new Amount(1, 80));
    }
  }

  @Test
  void loadBalanceIsTheMeanRanksTimeOverTheSlowests() {
    try (Run run = program("a", "solve", 2, 1000)) {
      MetricReport<CodeRegion> report = Metrics.of(run).byRegion();

      assertThat(report.groups().values())
          .extracting(MetricGroup::loadBalance)
          .containsExactly(0.75, 1.0);
      assertThat(report.total().loadBalance()).isEqualTo(1600 / 2100.0);
    }
  }

  @Test
  void programsOfAnotherScaleAreComparedByTheirRegionsNames() {
    try (Run small = program("a", "solve", 2, 1000);
        Run large = program("b", "solve", 3, 500);
        Run renamed = program("c", "other", 2, 1000)) {
      MetricDefinitions ipc = MetricDefinitions.builtIn().only(List.of("ipc"));
      MetricReport<CodeRegion> first = Metrics.of(small, ipc).byFunction(1);
      List<String> rows = new ArrayList<>();
      first
          .against(Metrics.of(large, ipc).byFunction(1))
          .top(1)
          .table()
          .rows()
          .forEach(
              row ->
                  rows.add(
                      row.text("metric").orElseThrow() + " " + row.decimal("ratio").orElseThrow()));

      assertThat(rows)
          .containsExactly(
              "compute_ns 1.0", "bursts 1.5", "load_balance " + (2 / 3.0) / 0.75, "ipc 1.5");
      assertThat(first.against(Metrics.of(renamed, ipc).byFunction(1)).sharedPercent()).isZero();
      assertThat(first.against(Metrics.of(renamed, ipc).byFunction(1)).groups()).hasSize(4);
    }
  }

  @Test
  void roofsAreTheNumbersThatAProfileGives() {
    MetricDefinitions profile =
        MetricDefinitions.builtIn()
            .with(
                "prvfuse-metrics 1\nlet hz = 2e9\nlet peak_flops = 32 * hz\nlet l1_bandwidth = loads\nlet memory_bandwidth = 5e9",
                Path.of("mine"));
    try (Run run = program("a", "solve", 1, 1000)) {
      assertThat(Metrics.of(run, profile).roofs())
          .isEqualTo(Map.of("peak_flops", 64e9, "memory_bandwidth", 5e9));
    }
  }

  /** Rank n computes n times as long as rank 1 before its barrier, and all take 100 ns after it. */
  private Run program(String name, String function, int ranks, long ns) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC");
    for (int task = 1; task <= ranks; task++) {
      trace
          .rank(task)
          .call("MPI_Init", "main")
          .compute(task * ns, 3000, task * ns)
          .call("MPI_Barrier", function)
          .compute(100, 100, 100)
          .call("MPI_Finalize", "main");
    }
    return Paraver.read(trace.write(folder.resolve(name + ".prv")));
  }
}
