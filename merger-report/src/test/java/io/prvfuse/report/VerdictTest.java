package io.prvfuse.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Setting;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0, GOOD, Yes: 100.0 % of the compute time is confirmed in run 2.",
    "5, GOOD, Yes: 95.0 % of the compute time is confirmed in run 2.",
    "6, FAIR, Mostly: 94.0 % of the compute time is confirmed in run 2.",
    "21, FAIR, In part: 79.0 % of the compute time is confirmed in run 2.",
    "51, POOR, No: only 49.0 % of the compute time is confirmed in run 2."
  })
  void theConfirmedShareDecides(int missingSteps, Verdict.Level level, String sentence) {
    Verdict verdict = judge(Fusion.builder(), run("a", 100), run("b", 100 - missingSteps));

    assertThat(verdict.level()).isEqualTo(level);
    assertThat(verdict).hasToString(sentence);
  }

  @Test
  void theWeakestRunDecides() {
    assertThat(judge(Fusion.builder(), run("a", 100), run("b", 100), run("c", 90)))
        .hasToString("Mostly: 90.0 % of the compute time is confirmed in run 3, the weakest.");
  }

  @Test
  void aRunOfAnEarlierMergeCountsToo() {
    Path earlier = folder.resolve("earlier.prv");
    try (Runs runs = Paraver.readAll(List.of(run("a", 100), run("b", 90)));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Paraver.write(fused, earlier);
    }

    assertThat(judge(Fusion.builder(), earlier, run("c", 100)))
        .hasToString("Mostly: 90.0 % of the compute time is confirmed in run 2, the weakest.");
  }

  @Test
  void uncheckedPairsAreNotVouchedFor() {
    assertThat(judge(Fusion.builder().noAnchor(), run("a", 100), run("b", 100)).level())
        .isEqualTo(Verdict.Level.UNKNOWN);
  }

  @Test
  void aRunWithoutCountersIsNamed() {
    TraceBuilder bare = new TraceBuilder();
    bare.rank(1).call("MPI_Init").compute(1000).call("MPI_Barrier", "step0");

    assertThat(judge(Fusion.builder(), run("a", 1), bare.write(folder.resolve("bare.prv"))))
        .hasToString("Unknown: run 2 has no counters, so it adds nothing and checks nothing.");
  }

  @Test
  void repeatsAreNotAdvisedToEstimate() {
    List<Path> repeats =
        Stream.of(1, 2).map(run -> ProjectFiles.testdata("gromacs/run" + run + ".prv.gz")).toList();

    Verdict verdict = judge(Fusion.builder().estimate(true), repeats.toArray(Path[]::new));

    assertThat(verdict.advice()).startsWith("No run adds a counter");
    assertThat(verdict.settings()).doesNotContain(Setting.ESTIMATE);
  }

  @Test
  void twoRunsHaveNoWeakestEvenIfTheBaseHasAStatus() {
    assertThat(judge(Fusion.builder().estimate(true), run("a", 100), run("b", 100)))
        .hasToString("Yes: 100.0 % of the compute time is confirmed in run 2.");
  }

  @Test
  void countersWhoseEstimatesArePoorAreNamed() {
    EstimateErrors errors =
        new EstimateErrors(
            List.of(
                new ExpectedError("loads", 60, 2, 1),
                new ExpectedError("misses", 50, 131, 68),
                new ExpectedError("unused", Double.NaN, Double.NaN, Double.NaN)));

    assertThat(errors.clause()).isEqualTo(", with an expected error of up to 131.0 %");
    assertThat(errors.warning())
        .contains("misses (131.0 % off)", "at most 2.0 %")
        .doesNotContain("loads");
    assertThat(errors.areAllTooLarge()).isFalse();
    assertThat(new EstimateErrors(List.of(new ExpectedError("misses", 50, 11, 9))).areAllTooLarge())
        .isTrue();
  }

  private static Verdict judge(Fusion.Builder fusion, Path... traces) {
    try (Runs runs = Paraver.readAll(List.of(traces));
        FusedTable fused = fusion.build().fuse(runs)) {
      return Verdict.of(fused);
    }
  }

  /** A run whose steps take the same time, each at a site of its own. */
  private Path run(String name, int steps) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "counter_" + name);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (int step = 0; step < steps; step++) {
      rank.compute(1000, 1_000_000 + 50_000 * step, 7).call("MPI_Barrier", "step" + step);
    }
    return trace.write(folder.resolve(name + ".prv"));
  }
}
