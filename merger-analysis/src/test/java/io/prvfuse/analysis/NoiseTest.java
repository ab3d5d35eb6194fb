package io.prvfuse.analysis;

import static io.prvfuse.analysis.SyntheticRuns.INS;
import static io.prvfuse.analysis.SyntheticRuns.MISSES;
import static io.prvfuse.analysis.SyntheticRuns.byPosition;
import static io.prvfuse.analysis.SyntheticRuns.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Runs;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoiseTest {
  @TempDir Path folder;

  // From a Python script with a reader of its own, which sums by calls, callers and rank, sorts all
  // deviations and walks up their weights.
  @ParameterizedTest
  @CsvSource({
    "0, time, 19, 15.46467, 27.439206, 52.07989, 144.084672",
    "1, PAPI_TOT_INS, 20, 0.005395, 0.025725, 0.104725, 0.105806",
    "2, PAPI_TOT_CYC, 21, 0.26441, 0.855257, 1.013634, 3.247445"
  })
  void agreesWithPythonOnRecordedRuns(
      int row, String counter, int regions, double median, double p90, double p99, double max) {
    try (Runs runs = SyntheticRuns.lulesh(2)) {
      Noise.Level level = Noise.of(byPosition(runs)).levels().get(row);

      assertThat(level.counter()).isEqualTo(counter);
      assertThat(level.regions()).isEqualTo(regions);
      assertThat(level.spread().medianPercent()).isCloseTo(median, within(1e-5));
      assertThat(level.spread().p90Percent()).isCloseTo(p90, within(1e-5));
      assertThat(level.spread().p99Percent()).isCloseTo(p99, within(1e-5));
      assertThat(level.spread().maxPercent()).isCloseTo(max, within(1e-5));
    }
  }

  @Test
  void plantedNoiseGetsItsClassAndTinyRegionsAreLeftOut() {
    try (Runs runs = SyntheticRuns.read(folder, run(95, 70, 1), run(105, 130, 9))) {
      assertThat(rows(Noise.of(byPosition(runs)).table()))
          .containsExactly(
              "time|2|1|99.99|5.00|5.00|5.00|5.00|usable",
              "PAPI_TOT_INS|2|1|99.99|0.00|0.00|0.00|0.00|resilient",
              "PAPI_L1_DCM|2|1|99.99|0.00|30.00|30.00|30.00|noisy");
    }
  }

  @Test
  void tablesByRankAndRegionShowWhereTheNoiseIs() {
    try (Runs runs = SyntheticRuns.read(folder, run(100, 70, 1), run(100, 130, 1))) {
      Noise noise = Noise.of(byPosition(runs));

      assertThat(rows(noise.rankTable()))
          .filteredOn(row -> row.endsWith("noisy"))
          .containsExactly("PAPI_L1_DCM|1|3|30.00|30.00|30.00|30.00|noisy");
      assertThat(rows(noise.regionTable()))
          .contains(
              "PAPI_L1_DCM|MPI_Barrier|setup|MPI_Allreduce|solve|99.90|0.00|30.00|30.00|30.00|noisy");
    }
  }

  @Test
  void resultIsTheSameWithNoRoomToKeepTheSums() {
    try (Runs runs = SyntheticRuns.lulesh(2)) {
      FusedTable fused = byPosition(runs);
      List<String> withRoom = rows(Noise.of(fused).regionTable());
      System.setProperty("prvfuse.plannedHeap", "1");

      assertThat(rows(Noise.of(fused).regionTable())).isNotEmpty().isEqualTo(withRoom);
    } finally {
      System.clearProperty("prvfuse.plannedHeap");
    }
  }

  @Test
  void counterThatIsAlwaysZeroIsUnknown() {
    TraceBuilder trace = SyntheticRuns.oneRank(List.of(MISSES), SyntheticRuns.burst(100, 0));
    try (Runs runs = SyntheticRuns.read(folder, trace, trace)) {
      assertThat(rows(Noise.of(byPosition(runs)).table()))
          .contains("PAPI_L1_DCM|2|0|0.00|||||unknown");
    }
  }

  @Test
  void steadyDisturbanceShowsAsAShift() {
    try (Runs runs =
        SyntheticRuns.read(
            folder, run(100, 100, 1), run(100, 100, 1), run(150, 40, 1), run(150, 160, 1))) {
      assertThat(rows(Disturbance.of(byPosition(runs), Set.of(3, 4)).table()))
          .containsExactly(
              "time|0.00|0.00|50.00|resilient|noisy",
              "PAPI_TOT_INS|0.00|0.00|0.00|resilient|resilient",
              "PAPI_L1_DCM|0.00|60.00|0.00|resilient|noisy");
    }
  }

  @Test
  void oneDisturbedRunHasAShiftAndNoSpread() {
    try (Runs runs =
        SyntheticRuns.read(folder, run(100, 100, 1), run(100, 100, 1), run(104, 100, 1))) {
      FusedTable fused = byPosition(runs);

      assertThat(rows(Disturbance.of(fused, Set.of(3)).table()))
          .startsWith("time|0.00||4.00|resilient|usable");
      assertThatThrownBy(() -> Disturbance.of(fused, Set.of(2, 3)))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  /** Three ranks with a tiny region and a large one. Only the third rank's misses vary. */
  private static TraceBuilder run(long timePercent, long missPercent, long tinyFactor) {
    TraceBuilder trace = new TraceBuilder(INS, MISSES);
    for (int task = 1; task <= 3; task++) {
      trace
          .rank(task)
          .call("MPI_Init")
          .compute(100 * tinyFactor, 10 * tinyFactor, 10 * tinyFactor)
          .call("MPI_Barrier", "setup")
          .compute(10_000 * timePercent, 1_000_000, 100 * (task == 3 ? missPercent : 100))
          .call("MPI_Allreduce", "solve");
    }
    return trace;
  }
}
