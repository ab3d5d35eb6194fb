package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default matcher on recorded runs. */
class RecordedRunsTest {
  @ParameterizedTest
  @ValueSource(strings = {"lulesh", "lts"})
  void nearlyEveryPairOfTheTestDataDoesTheSameWork(String program) {
    List<Path> traces =
        List.of(
            ProjectFiles.testdata(program + "/ins_mix.prv.gz"),
            ProjectFiles.testdata(program + "/ops_set.prv.gz"));
    try (Runs runs = Paraver.readAll(traces);
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      double all = 0;
      double close = 0;
      for (ThreadId thread : fused.threads()) {
        FusedBursts bursts = fused.bursts(thread);
        Pairing pairing = bursts.pairing(2);
        for (int burst = 0; burst < bursts.size(); burst++) {
          long work = bursts.count(0, burst, Part.HEAD);
          all += work;
          close += pairing.isPaired(burst) && pairing.score(burst) < 0.02 ? work : 0;
        }
      }
      assertThat(close / all).isGreaterThan(0.98);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mandel-guided", "mandel-static"})
  void flopsThatARealProcessorOvercountsAreNoisyAndObjectToNothing(String program) {
    Path repeats = ProjectFiles.reference("traces/repeats/" + program);
    try (Runs runs =
            Paraver.readAll(
                List.of(repeats.resolve("run1.prv.gz"), repeats.resolve("run2.prv.gz")));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      MergeSummary summary = fused.summary();

      assertThat(summary.runs().get(0).withStatus(Status.CONFIRMED).percentOfTime(summary.total()))
          .isGreaterThan(90);
      assertThat(summary.warnings()).singleElement().asString().startsWith("PAPI_FP_INS is noisy");
    }
  }

  @Test
  void inBurstModeSmallBurstsThatComeAndGoShiftNoIteration() {
    List<Path> traces =
        List.of(
            ProjectFiles.reference("traces/modes/burst_ins.prv.gz"),
            ProjectFiles.reference("traces/modes/burst_ops.prv.gz"));
    try (Runs runs = Paraver.readAll(traces);
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      for (ThreadId thread : fused.threads()) {
        FusedBursts bursts = fused.bursts(thread);
        assertThat(large(bursts).map(bursts.pairing(2)::sourceBurst).toArray())
            .isNotEmpty()
            .isEqualTo(large(fused.run(2).bursts(thread)).toArray());
      }
    }
  }

  /** The bursts so far above the threshold that both runs have them all. */
  private static IntStream large(BurstTable bursts) {
    return IntStream.range(0, bursts.size())
        .filter(burst -> bursts.count(0, burst, Part.HEAD) > 400_000);
  }
}
