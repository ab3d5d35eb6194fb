package io.prvfuse.analysis;

import static io.prvfuse.analysis.SyntheticRuns.INS;
import static io.prvfuse.analysis.SyntheticRuns.MISSES;
import static io.prvfuse.analysis.SyntheticRuns.burst;
import static io.prvfuse.analysis.SyntheticRuns.byPosition;
import static io.prvfuse.analysis.SyntheticRuns.oneRank;
import static io.prvfuse.analysis.SyntheticRuns.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.Runs;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
  private static final List<String> ONE = List.of(MISSES);

  @TempDir Path folder;

  // From NumPy (corrcoef, mean, sort) on the bursts that a separate Python reader found, paired by
  // position. PAPI_TOT_INS is in three runs, PAPI_TOT_CYC in two.
  @ParameterizedTest
  @CsvSource({
    "PAPI_TOT_INS, 0, 0, 10940, 0.9999994438, 65.097943, 0.0144814271, 100, 100",
    "PAPI_TOT_INS, 0, 5, 10393, 0.9999994444, 64.285962, 0.0124660109, 100, 100",
    "PAPI_TOT_CYC, 0, 0, 10940, 0.9992165272, 989.047898, 0.1555412190, 85.393053, 97.920673",
    "PAPI_TOT_CYC, 10000, 0, 8752, 0.9992067238, 1164.789420, 0.1415796777, 87.614260, 97.963287",
    "PAPI_TOT_CYC, 0, 5, 10393, 0.9992153693, 1004.163957, 0.1320521046, 89.887424, 98.448808"
  })
  void agreesWithNumPyOnRecordedRuns(
      String counter,
      long minDurationNs,
      double trim,
      long bursts,
      double correlation,
      double absolute,
      double relative,
      double share,
      double timeShare) {
    try (Runs runs = SyntheticRuns.lulesh(2)) {
      Validation validation =
          Validation.builder()
              .minDurationNs(minDurationNs)
              .trimPercent(trim)
              .validate(byPosition(runs));
      Agreement row =
          validation.counters().stream()
              .filter(each -> each.counter().equals(counter))
              .findFirst()
              .orElseThrow();

      assertThat(row.bursts()).isEqualTo(bursts);
      assertThat(row.correlation()).isCloseTo(correlation, within(1e-9));
      assertThat(row.meanAbsoluteError()).isCloseTo(absolute, within(1e-5));
      assertThat(row.relativeDifference()).isCloseTo(relative, within(1e-9));
      assertThat(row.percentWithin30()).isCloseTo(share, within(1e-5));
      assertThat(row.timePercentWithin30()).isCloseTo(timeShare, within(1e-5));
    }
  }

  @Test
  void matrixAgreesWithNumPyAndCoversCountersThatTheBaseLacks() {
    try (Runs runs = SyntheticRuns.lulesh(2)) {
      Validation validation = Validation.of(byPosition(runs));
      Agreement instructions = validation.counters().get(0);

      assertThat(instructions.correlation(1, 2)).isCloseTo(0.9999992119, within(1e-9));
      assertThat(instructions.correlation(3, 1)).isCloseTo(0.9999993649, within(1e-9));
      assertThat(instructions.correlation(2, 3)).isCloseTo(0.9999993785, within(1e-9));
      assertThat(rows(validation.matrixTable()))
          .contains("PAPI_DP_OPS|2||1.00|1.00", "PAPI_TOT_CYC|3|1.00||1.00")
          .hasSize(9);
    }
  }

  @Test
  void everyBitIsTheSameForAnyThreadCount() {
    assertThat(correlations(1)).isEqualTo(correlations(5));
  }

  @Test
  void zerosCountForTheErrorButNotForTheRelativeFigures() {
    // Differences of 10, 30 (not under 30 %) and 20; the second burst has 3/4 of the time.
    TraceBuilder base = oneRank(ONE, burst(100, 100), burst(300, 100), burst(900, 0));
    TraceBuilder other = oneRank(ONE, burst(100, 110), burst(100, 70), burst(100, 20));

    assertThat(rows(validate(Validation.builder(), base, other).table()))
        .containsExactly("PAPI_L1_DCM|0.90|20.00|0.20|50.00|25.00|3");
  }

  @Test
  void missingValueIsNotZero() {
    TraceBuilder base = oneRank(ONE, burst(9, 100), burst(9, 200), burst(9, -1), burst(9, 5));
    TraceBuilder second = oneRank(ONE, burst(9, 90), burst(9, -1), burst(9, 7), burst(9, -1));
    TraceBuilder third = oneRank(ONE, burst(9, 110), burst(9, 200), burst(9, 7), burst(9, -1));

    assertThat(rows(validate(Validation.builder(), base, second, third).table()))
        .containsExactly("PAPI_L1_DCM|1.00|0.00|0.00|100.00|100.00|2");
  }

  @Test
  void constantCounterHasNoCorrelation() {
    TraceBuilder base = oneRank(ONE, burst(9, 7), burst(9, 7), burst(9, 7));
    TraceBuilder other = oneRank(ONE, burst(9, 7), burst(9, 8), burst(9, 6));

    assertThat(validate(Validation.builder(), base, other).counters().get(0).correlation()).isNaN();
    assertThat(validate(Validation.builder(), other, base).counters().get(0).correlation()).isNaN();
  }

  @Test
  void trimmingRemovesPlantedSpikesAndNothingElse() {
    long[][] steady = new long[100][];
    long[][] spiked = new long[100][];
    Arrays.setAll(steady, i -> burst(1000, 1000 + i));
    Arrays.setAll(spiked, i -> burst(1000, i % 50 == 7 ? 90_000 : 1001 + i));

    Agreement trimmed =
        validate(Validation.builder().trimPercent(2), oneRank(ONE, steady), oneRank(ONE, spiked))
            .counters()
            .get(0);

    assertThat(trimmed.bursts()).isEqualTo(98);
    assertThat(trimmed.meanAbsoluteError()).isEqualTo(1);
    assertThat(trimmed.correlation(1, 2)).isCloseTo(1, within(1e-9));
  }

  @Test
  void onlyConfirmedLeavesOutPairsThatDoOtherWork() {
    long[][] steady = new long[100][];
    Arrays.setAll(steady, i -> burst(1000, 1_000_000 + 1000L * i));
    long[][] changed = steady.clone();
    changed[40] = burst(1000, 3_000_000);
    TraceBuilder[] traces = {oneRank(List.of(INS), steady), oneRank(List.of(INS), changed)};

    assertThat(validate(Validation.builder(), traces).counters().get(0).bursts()).isEqualTo(100);
    assertThat(validate(Validation.builder().onlyConfirmed(true), traces).counters())
        .extracting(Agreement::bursts, Agreement::meanAbsoluteError)
        .containsExactly(tuple(99L, 0.0));
  }

  @Test
  void histogramsPlaceEachBurst() {
    TraceBuilder base = oneRank(ONE, burst(1, 100), burst(2, 100), burst(4, 100), burst(8, 0));
    TraceBuilder other = oneRank(ONE, burst(1, 101), burst(1, 0), burst(1, 1000), burst(1, 10));

    Agreement row = validate(Validation.builder(), base, other).counters().get(0);

    assertThat(row.differences())
        .hasSize(41)
        .filteredOn(bar -> bar.bursts() > 0)
        .containsExactly(
            new Agreement.Bar(-100, -97.5, 1, 2),
            new Agreement.Bar(-2.5, 2.5, 1, 1),
            new Agreement.Bar(97.5, 100, 1, 4));
    assertThat(row.scatter())
        .containsExactly(
            new Agreement.Square(0, 10, 1),
            new Agreement.Square(100, 0, 1),
            new Agreement.Square(100, 100, 1),
            new Agreement.Square(100, 1000, 1));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, 100, Double.NaN})
  void refusesATrimThatIsNoShare(double percent) {
    assertThatThrownBy(() -> Validation.builder().trimPercent(percent))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private Validation validate(Validation.Builder builder, TraceBuilder... traces) {
    try (Runs runs = SyntheticRuns.read(folder, traces)) {
      return builder.validate(byPosition(runs));
    }
  }

  private static List<Double> correlations(int threads) {
    try (Runs runs = SyntheticRuns.lulesh(threads)) {
      return Validation.of(byPosition(runs)).counters().stream()
          .map(Agreement::correlation)
          .toList();
    }
  }
}
