package io.prvfuse.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Row;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.MadeUpPhases;
import io.prvfuse.testkit.MadeUpPhases.Kind;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PhasesTest {
  private static final int SEEDS = 10;
  private static final Kind FAST = new Kind(4e6, 5e6, 2.4, 0.5, 0.001);
  private static final Kind MISSING_CACHE = new Kind(4e6, 5e6, 0.6, 0.1, 0.02);

  @TempDir Path folder;

  static Stream<Arguments> programs() {
    return Stream.of(
        Arguments.of("one kind", List.of(FAST)),
        Arguments.of(
            "three kinds", List.of(FAST, MISSING_CACHE, new Kind(1e6, 1.2e6, 1.3, 0.2, 0.005))),
        Arguments.of(
            "told apart by the other run", List.of(FAST, new Kind(4e6, 5e6, 2.4, 0.05, 0.001))),
        Arguments.of(
            "a small gap in the flops", List.of(FAST, new Kind(4e6, 5e6, 2.4, 0.54, 0.001))),
        Arguments.of("imbalanced", List.of(new Kind(1e6, 9e6, 2, 0.4, 0.001), MISSING_CACHE)),
        Arguments.of(
            "one has under 1 % of the time",
            List.of(MISSING_CACHE, new Kind(1e5, 1.2e5, 2.4, 0.5, 0.001))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  void eachKindOfWorkIsOnePhase(String name, List<Kind> kinds) {
    for (int seed = 1; seed <= SEEDS; seed++) {
      MadeUpPhases.Recorded made = MadeUpPhases.record(seed, kinds);
      try (Runs runs = SyntheticRuns.read(folder, made.withMisses(), made.withFlops());
          FusedTable fused = Fusion.withDefaults().fuse(runs)) {
        List<Integer> found = numbers(fused, Phases.of(fused));
        Map<Integer, Integer> phaseOfKind = new HashMap<>();
        int right = 0;
        for (int burst = 0; burst < found.size(); burst++) {
          phaseOfKind.putIfAbsent(made.kinds().get(burst), found.get(burst));
          right += found.get(burst).equals(phaseOfKind.get(made.kinds().get(burst))) ? 1 : 0;
        }

        assertThat(phaseOfKind.values())
            .as("seed %d", seed)
            .doesNotHaveDuplicates()
            .doesNotContain(Phasing.NONE);
        assertThat(right).as("seed %d", seed).isGreaterThanOrEqualTo(found.size() * 99 / 100);
      }
    }
  }

  @Test
  void phasesAreNumberedByTimeAndNamedByWhatSetsThemApart() {
    TraceBuilder trace =
        new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC", "PAPI_LD_INS", "PAPI_L2_DCM");
    trace
        .rank(1)
        .call("MPI_Init")
        .compute(100_000, 400_000, 200_000, 120_000, 400)
        .call("MPI_Barrier")
        .compute(9000, 100, 18_000, 30, 90)
        .call("MPI_Barrier")
        .compute(500_000, 600_000, 1_000_000, 180_000, 12_000)
        .call("MPI_Allreduce")
        .compute(50_000, -1, -1, -1, -1)
        .call("MPI_Finalize");

    try (Runs runs = SyntheticRuns.read(folder, trace)) {
      Run run = runs.list().get(0);
      Phases phases = Phases.of(run);

      assertThat(numbers(run, phases)).containsExactly(2, Phasing.NONE, 1, Phasing.NONE);
      assertThat(phases.list().get(0))
          .hasToString(
              "MPI_Barrier -> MPI_Allreduce: IPC 0.6, 20 L2 misses per 1,000 instructions");
      MetricReport<Phase> report = Metrics.of(run).byPhase(phases);
      assertThat(report.groups().keySet())
          .extracting(Phase::number)
          .containsExactly(1, 2, Phasing.NONE);
      assertThat(report.groups().values())
          .extracting(group -> group.firstNs() + "-" + group.lastNs())
          .containsExactly("109300-609300", "100-100100", "100200-659400");
    }
  }

  @Test
  void inAWindowThePhasesWithMostOfItsTimeComeFirst() {
    try (Run run = Paraver.read(ProjectFiles.testdata("gromacs/run1.prv.gz"))) {
      MetricReport<Phase> steady =
          Metrics.of(run)
              .window(new TimeWindow(7_500_000_000L, 11_500_000_000L))
              .byPhase(Phases.of(run))
              .top(5);

      assertThat(
              steady.groups().values().stream().map(group -> -group.amount().computeNs()).toList())
          .isSorted();
      assertThat(steady.groups().keySet())
          .extracting(Phase::number)
          .isNotEqualTo(List.of(1, 2, 3, 4, 5));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "INST_RETIRED:ANY_P, UNHALTED_CORE_CYCLES, IPC 2",
    "PAPI_TOT_INS, MY_EVENT, '500 MY_EVENT per 1,000 instructions'",
    "PAPI_L1_DCM, PAPI_TOT_CYC, '2,000 cycles per microsecond'"
  })
  void aFineGrainedRunWithAnyCountersHasPhases(String first, String second, String traits) {
    try (Runs runs =
        SyntheticRuns.read(
            folder,
            SyntheticRuns.oneRank(List.of(first, second), new long[] {3000, 12_000, 6000}))) {
      assertThat(Phases.of(runs.list().get(0)).list()).singleElement().asString().contains(traits);
    }
  }

  @Test
  void aNameGivesTheRatesThatTheMetricsGive() {
    try (Run run = Paraver.read(ProjectFiles.testdata("gromacs/run1.prv.gz"))) {
      Map<Phase, MetricGroup> groups =
          new HashMap<>(Metrics.of(run).byPhase(Phases.of(run)).groups());
      groups.remove(Phase.NONE);

      assertThat(groups)
          .hasSize(10)
          .allSatisfy(
              (phase, group) -> {
                BigDecimal ipc = BigDecimal.valueOf(group.value("ipc").orElseThrow().value());
                assertThat(phase.traits())
                    .startsWith("IPC " + ipc.round(new MathContext(2)).stripTrailingZeros() + ",");
              });
    }
  }

  @Test
  void aRunWithNoCountersHasNone() {
    try (Runs runs =
        SyntheticRuns.read(folder, SyntheticRuns.oneRank(List.of(), new long[] {30_000}))) {
      Run run = runs.list().get(0);
      assertThat(numbers(run, Phases.of(run))).containsExactly(Phasing.NONE);
    }
  }

  @Test
  void luleshsHotSpotIsNamedPastItsWrappersWithAnyNumberOfWorkers() {
    List<List<Integer>> found = new ArrayList<>();
    for (int workers : List.of(1, 3)) {
      try (Runs runs = SyntheticRuns.lulesh(workers);
          FusedTable fused = Fusion.builder().estimate(workers > 1).build().fuse(runs)) {
        Phases phases = Phases.of(fused);
        assertThat(phases.list().get(0).place()).isEqualTo("main -> CalcForceForNodes");
        found.add(numbers(fused, phases));
      }
    }
    assertThat(found.get(1)).isEqualTo(found.get(0));
  }

  @Test
  void tenPhasesExplainMostOfGromacsIpc() {
    try (Run run = Paraver.read(ProjectFiles.testdata("gromacs/run1.prv.gz"))) {
      Map<Long, List<Row>> byPhase = new HashMap<>();
      List<Row> all = new ArrayList<>();
      for (Row row : Phases.of(run).sample().rows()) {
        byPhase
            .computeIfAbsent(row.integer("phase").orElseThrow(), phase -> new ArrayList<>())
            .add(row);
        all.add(row);
      }

      assertThat(byPhase).hasSize(10);
      assertThat(byPhase.values().stream().mapToDouble(PhasesTest::scatter).sum())
          .isLessThan(0.25 * scatter(all));
    }
  }

  private static double scatter(List<Row> rows) {
    double[] sums = new double[3];
    for (Row row : rows) {
      double ipc = row.decimal("IPC").orElseThrow();
      Arrays.setAll(
          sums,
          power -> sums[power] + row.decimal("time_share").orElseThrow() * Math.pow(ipc, power));
    }
    return sums[2] - sums[1] * sums[1] / sums[0];
  }

  private static List<Integer> numbers(Run run, Phases phases) {
    return run.threads().stream()
        .flatMap(thread -> IntStream.of(phases.in(run).ofHeads(run.bursts(thread))).boxed())
        .toList();
  }
}
