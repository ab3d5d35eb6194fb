package io.prvfuse.analysis.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import io.prvfuse.testkit.Traces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
  private static final String INS = "PAPI_TOT_INS";
  private static final String CYC = "PAPI_TOT_CYC";
  private static final String LOADS = "PAPI_LD_INS";
  private static final String OPS = "PAPI_FP_OPS";

  @TempDir Path folder;

  @Test
  void everyBuiltInMetricHasItsTextbookValue() {
    TraceBuilder trace =
        new TraceBuilder(
            INS,
            CYC,
            LOADS,
            "PAPI_SR_INS",
            "PAPI_DP_OPS",
            "PAPI_SP_OPS",
            "PAPI_FP_INS",
            "PAPI_L1_DCM",
            "PAPI_L2_DCM",
            "PAPI_L3_TCM",
            "PAPI_RES_STL",
            "PAPI_BR_INS",
            "PAPI_BR_MSP",
            "PAPI_VEC_INS");
    trace
        .rank(1)
        .call("MPI_Init")
        .compute(2000, 9000, 3000, 400, 100, 300, 200, 100, 50, 10, 4, 750, 800, 8, 60)
        .call("MPI_Finalize");
    // The mean FP instruction is (8 * 300 + 4 * 200) / 100 = 32 bytes wide.
    Map<String, Double> expected = new LinkedHashMap<>();
    expected.put("ipc", 3.0);
    expected.put("flops", 500.0);
    expected.put("flops_per_second", 2.5e8);
    expected.put("flops_per_fp_instruction", 5.0);
    expected.put("loads_per_store", 4.0);
    expected.put("load_bytes", 12800.0);
    expected.put("store_bytes", 3200.0);
    expected.put("ls_bytes", 16000.0);
    expected.put("l2_bytes", 3200.0);
    expected.put("l3_bytes", 640.0);
    expected.put("memory_bytes", 256.0);
    expected.put("l2_bytes_per_ls_byte", 0.2);
    expected.put("l3_bytes_per_ls_byte", 0.04);
    expected.put("memory_bytes_per_ls_byte", 0.016);
    expected.put("l1_miss_rate", 0.1);
    expected.put("l2_miss_rate", 0.2);
    expected.put("l3_miss_rate", 0.4);
    expected.put("arithmetic_intensity", 0.03125);
    expected.put("flops_per_load_byte", 0.0390625);
    expected.put("flops_per_store_byte", 0.15625);
    expected.put("flops_per_load", 1.25);
    expected.put("flops_per_store", 5.0);
    expected.put("stall_share", 0.25);
    expected.put("branch_miss_rate", 0.01);
    expected.put("vector_share", 0.6);
    expected.put("clock_rate", 1.5e9);
    expected.put("instructions", 9000.0);
    expected.put("l1_mpki", 50 / 9.0);
    expected.put("l2_mpki", 10 / 9.0);
    expected.put("l3_mpki", 4 / 9.0);
    expected.put("branch_mpki", 8 / 9.0);

    try (Run run = Paraver.read(write(trace, "a"))) {
      List<MetricValue> values = Metrics.of(run).byRank().total().values();

      assertThat(values)
          .extracting(MetricValue::metric)
          .containsExactlyElementsOf(expected.keySet());
      for (MetricValue value : values) {
        assertThat(value.value() / expected.get(value.metric()))
            .as(value.metric())
            .isCloseTo(1, within(1e-12));
      }
    }
  }

  @Test
  void countersAreSummedOverTheBurstsThatHaveThemAllAndThenDivided() {
    TraceBuilder trace = new TraceBuilder(INS, CYC);
    trace
        .rank(1)
        .call("MPI_Barrier")
        .compute(1000, 100, 100)
        .call("MPI_Barrier")
        .compute(2000, 2900, 900)
        .call("MPI_Barrier")
        .compute(1000, 77777, -1)
        .call("MPI_Barrier");

    try (Run run = Paraver.read(write(trace, "a"))) {
      assertThat(total(run, "ipc"))
          .isEqualTo(new MetricValue("ipc", 3, new Amount(2, 3000), Amount.ZERO, Amount.ZERO));
      assertThat(Metrics.of(run).minDurationNs(1500).byRank().total().amount())
          .isEqualTo(new Amount(1, 2000));
      assertThat(Metrics.of(run).missing())
          .contains(new MissingMetric("loads_per_store", List.of(LOADS, "PAPI_SR_INS")));
    }
  }

  @Test
  void aPlantedSlowRegionAndRankShowAndWaitingDoesNot() {
    TraceBuilder trace = new TraceBuilder(INS, CYC);
    for (int task = 1; task <= 3; task++) {
      RankBuilder rank = trace.rank(task).call("MPI_Barrier", "solve");
      for (int step = 0; step < 5; step++) {
        rank.compute(1000, 2000, 1000)
            .failedPoll()
            .compute(500, 9999, 1)
            .call("MPI_Barrier", "halo");
        rank.compute(4000, 2000, task == 2 ? 7000 : 4000).call("MPI_Barrier", "solve");
      }
    }

    try (Run run = Paraver.read(write(trace, "a"))) {
      MetricReport<CodeRegion> regions = Metrics.of(run).byRegion();

      assertThat(regions.groups().keySet())
          .extracting(CodeRegion::nextCaller)
          .containsExactly("solve", "halo");
      assertThat(ipcs(regions)).containsExactly(0.4, 2.0);
      assertThat(regions.tailNs()).isEqualTo(7500);
      assertThat(ipcs(regions.top(1))).containsExactly(0.4);
      assertThat(ipcs(Metrics.of(run).byRank())).containsExactly(0.8, 0.5, 0.8);
      assertThat(ipcs(Metrics.of(run).ranks(new RankRange(2, 2)).byRank())).containsExactly(0.5);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void timeIsTheBasesAndKeptCopiesKeepOperandsInOneRun(boolean duplicates) {
    try (Runs runs = slowSecondRun()) {
      FusedTable fused = Fusion.builder().keepDuplicates(duplicates).build().fuse(runs);

      assertThat(total(fused, "flops")).isEqualTo(oneRun("flops", 600));
      assertThat(total(fused, "flops_per_second").value()).isCloseTo(6e8, within(1.0));
      assertThat(total(fused, "flops_per_second").crossRun().bursts()).isOne();
      assertThat(total(fused, "ipc").value()).isEqualTo(duplicates ? 10_010 / 4000.0 : 2.5);
      assertThat(total(fused, "ipc").crossRun().bursts()).isEqualTo(duplicates ? 0 : 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"lulesh,false", "lulesh,true", "lts,false", "lts,true"})
  void runsAndTheirMergedTraceGiveTheSameMetrics(String program, boolean estimates) {
    List<Path> traces =
        Stream.of("ins_mix", "ops_set", "ops_cyc")
            .map(set -> ProjectFiles.testdata(program + "/" + set + ".prv.gz"))
            .toList();
    Path merged = folder.resolve("merged.prv");
    try (Runs runs = Paraver.readAll(traces);
        FusedTable fused = Fusion.builder().scale(estimates).fill(estimates).build().fuse(runs)) {
      Paraver.write(fused, merged);
      try (Run run = Paraver.read(merged)) {
        assertThat(Metrics.of(run).byRegion().groups())
            .isEqualTo(Metrics.of(fused).byRegion().groups());
        assertThat(total(run, "flops_per_second").value()).isPositive();
      }
    }
  }

  @Test
  void runsThatDidDifferentWorkAreNotDividedByEachOtherUnlessItIsScaled() {
    TraceBuilder base = new TraceBuilder(INS, LOADS);
    TraceBuilder other = new TraceBuilder(INS, OPS);
    base.rank(1)
        .call("MPI_Init")
        .compute(3000, 100_000, 200)
        .call("MPI_Barrier")
        .compute(1000, 100_000, 200)
        .call("MPI_Finalize");
    other
        .rank(1)
        .call("MPI_Init")
        .compute(3000, 100_000, 600)
        .call("MPI_Barrier")
        .compute(1000, 150_000, 900)
        .call("MPI_Finalize");

    try (Runs runs = Paraver.readAll(List.of(write(base, "a"), write(other, "b")))) {
      FusedTable fused = Fusion.withDefaults().fuse(runs);
      MetricValue plain = total(fused, "flops_per_load");
      MetricValue scaled = total(Fusion.builder().scale(true).build().fuse(runs), "flops_per_load");

      assertThat(plain.value()).isEqualTo(3);
      assertThat(plain.covered()).isEqualTo(new Amount(1, 3000));
      assertThat(plain.otherWork()).isEqualTo(new Amount(1, 1000));
      assertThat(Metrics.of(fused).byRank().notes())
          .singleElement()
          .asString()
          .contains("different work", "25.0 %", "flops_per_load");
      assertThat(total(fused, "flops").value()).isEqualTo(1500);
      assertThat(scaled.value()).isEqualTo(3);
      assertThat(scaled.covered()).isEqualTo(new Amount(2, 4000));
      assertThat(scaled.estimated()).isEqualTo(new Amount(1, 1000));
    }
  }

  @Test
  void flopsInTailsAreGivenBesideTheTotal() {
    TraceBuilder trace = new TraceBuilder(OPS);
    trace
        .rank(1)
        .call("MPI_Init")
        .compute(1000, 850)
        .failedPoll()
        .compute(1000, 150)
        .call("MPI_Finalize");

    try (Run run = Paraver.read(write(trace, "a"))) {
      assertThat(total(run, "flops").value()).isEqualTo(850);
      assertThat(total(run, "flops").tailValue()).isEqualTo(150);
      assertThat(Metrics.of(run).byRank().notes())
          .singleElement()
          .asString()
          .contains("15.0 % of PAPI_FP_OPS");
    }
  }

  @Test
  void setsThatRotateWithinABurstGiveTheMetricsOfThePiecesThatHaveTheOperands() {
    String prv =
        Traces.HEADER
            + """
            2:1:1:1:1:0:50000003:31
            1:1:1:1:1:10:90:1
            2:1:1:1:1:10:50000003:0:42000050:1:42000059:1:42000102:1
            2:1:1:1:1:30:30000000:1:42000050:500:42000059:200:42000102:70
            2:1:1:1:1:90:50000003:32:42000050:9000
            2:1:1:1:1:100:50000003:0
            """;
    try (Run run =
        Paraver.read(
            Traces.write(
                folder,
                "a",
                prv,
                Traces.LABELS + "7 42000059 PAPI_TOT_CYC [x]\n7 42000102 PAPI_FP_OPS [x]\n"))) {
      assertThat(total(run, "ipc"))
          .isEqualTo(new MetricValue("ipc", 2.5, new Amount(1, 20), Amount.ZERO, Amount.ZERO));

      BurstExtras columns =
          Metrics.of(run, MetricDefinitions.builtIn().only(List.of("ipc", "flops"))).byBurst();
      List<String> cells = new ArrayList<>();
      columns.filler(run.bursts(run.threads().get(0))).write(0, Part.HEAD, sinkInto(cells));
      assertThat(cells).containsExactly("2.5", "NaN", "", "ipc");
    }
  }

  private static RowSink sinkInto(List<String> cells) {
    return new RowSink() {
      @Override
      public void text(String value) {
        cells.add(value);
      }

      @Override
      public void integer(long value) {
        cells.add(Long.toString(value));
      }

      @Override
      public void decimal(double value) {
        cells.add(Double.toString(value));
      }

      @Override
      public void missing() {
        cells.add("");
      }

      @Override
      public void endRow() {}
    };
  }

  @Test
  void anUnmatchedBurstLowersTheCoverageAndAFilledOneIsMarked() {
    TraceBuilder base = new TraceBuilder(INS, LOADS);
    TraceBuilder other = new TraceBuilder(INS, OPS);
    base.rank(1).call("MPI_Barrier");
    other.rank(1).call("MPI_Barrier");
    for (int step = 0; step < 4; step++) {
      base.rank(1).compute(1000, 100_000, 200).call("MPI_Barrier");
      other.rank(1).compute(1000, 100_000, step == 3 ? -1 : 600).call("MPI_Barrier");
    }

    try (Runs runs = Paraver.readAll(List.of(write(base, "a"), write(other, "b")))) {
      Amount three = new Amount(3, 3000);
      assertThat(total(Fusion.withDefaults().fuse(runs), "flops_per_load"))
          .isEqualTo(new MetricValue("flops_per_load", 3, three, three, Amount.ZERO));
      assertThat(total(Fusion.builder().fill(true).build().fuse(runs), "flops"))
          .isEqualTo(
              new MetricValue(
                  "flops", 2400, new Amount(4, 4000), Amount.ZERO, new Amount(1, 1000)));
    }
  }

  private Runs slowSecondRun() {
    TraceBuilder base = new TraceBuilder(INS, LOADS);
    base.rank(1).call("MPI_Init").compute(1000, 10_000, 200).call("MPI_Finalize");
    TraceBuilder other = new TraceBuilder(INS, CYC, OPS);
    other.rank(1).call("MPI_Init").compute(2000, 10_010, 4000, 600).call("MPI_Finalize");
    return Paraver.readAll(List.of(write(base, "a"), write(other, "b")));
  }

  private static MetricValue oneRun(String metric, double value) {
    return new MetricValue(metric, value, new Amount(1, 1000), Amount.ZERO, Amount.ZERO);
  }

  private static MetricValue total(Run run, String metric) {
    return Metrics.of(run).byRegion().total().value(metric).orElseThrow();
  }

  private static List<Double> ipcs(MetricReport<?> report) {
    return report.groups().values().stream()
        .map(group -> group.value("ipc").orElseThrow().value())
        .toList();
  }

  private Path write(TraceBuilder trace, String name) {
    return trace.write(folder.resolve(name + ".prv"));
  }
}
