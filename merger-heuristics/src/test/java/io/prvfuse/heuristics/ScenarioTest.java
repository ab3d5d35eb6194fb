package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.testkit.MadeUpRuns;
import io.prvfuse.testkit.Scenario;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code confirmed} is worth on made-up runs whose true pairs are known. */
class ScenarioTest extends Merges {
  private FusedTable merge(MadeUpRuns runs) {
    return fuse(
        Fusion.builder().minMatchPercent(0),
        runs.write(folder).stream().map(this::read).toArray(Run[]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "SAME_WORK, 100, 0, ''",
    "STEADY_LOOP, 100, 0, ''",
    "OTHER_INPUT, 0, 0.3, OTHER WORK",
    "OTHER_SHORT_STEPS, 0, 1, OTHER WORK",
    "SHUFFLED_TASKS, 95, 0.5, ''",
    "CROWDED_TASKS, 80, 1, ''",
    "HALF_NEW_TASKS, 0, 0.5, *",
    "RECURRING_TASKS, 90, 1, ''",
    "TASKS_WITH_EPILOGUE, 95, 1.5, ''",
    "DRAWN_TASKS, 95, 1, ''",
    "SHIFTED_LOOP, 84.9, 0, *",
    "EXTRA_CALLS, 97, 0.6, ''",
    "LOST_MESSAGE, 100, 0, ''",
    "EXTRA_BRANCHES, 100, 0, ''",
    "MORE_FLOPS, 0, 0, PAPI_DP_OPS contradicts the anchor",
    "OTHER_FLOPS, 0, 0.3, PAPI_DP_OPS contradicts the anchor",
    "NOISY_INSTRUCTIONS, 99.9, 0, PAPI_TOT_INS is noisy",
    "SLIGHT_NOISE, 98, 0, ''",
    "BROKEN_INSTRUCTIONS, 100, 0, PAPI_TOT_INS looks broken"
  })
  void confirmsTheRightPairsAndKnowsHowManyAreWrong(
      Scenario scenario, double leastRight, double mostWrong, String warning) {
    for (long seed = 1; seed <= 3; seed++) {
      FusedTable fused = merge(scenario.make(seed));
      MadeUpRuns.Outcome outcome = MadeUpRuns.score(fused);

      assertThat(outcome.right()).isGreaterThanOrEqualTo(leastRight);
      assertThat(outcome.wrong()).isLessThanOrEqualTo(mostWrong);
      if (warning.isEmpty()) {
        assertThat(fused.summary().warnings()).isEmpty();
      } else if (!warning.equals("*")) {
        assertThat(fused.summary().warnings()).anyMatch(text -> text.contains(warning));
      }
      double expected = fused.summary().runs().get(0).expectedWrongPercent();
      assertThat(expected / 100 * (outcome.right() + outcome.wrong()))
          .as("the percentage of all bursts that is expected to be wrong")
          .isCloseTo(outcome.wrong(), within(0.8));
    }
  }

  @Test
  void luckIsExpectedWhereNothingHasATwinAndNotWhereAllHas() {
    assertThat(expectedWrong(Scenario.OTHER_SHORT_STEPS)).isGreaterThan(30);
    assertThat(expectedWrong(Scenario.CROWDED_TASKS)).isBetween(0.1, 2.0);
    assertThat(expectedWrong(Scenario.SAME_WORK)).isZero();
  }

  @Test
  void aCounterWithAnUnknownNameChecksPairsIfItRepeatsAndOnlyThen() {
    Random random = new Random(1);
    MadeUpRuns runs = new MadeUpRuns("ERRATIC", "PM_RUN_INST_CMPL");
    for (int step = 0; step < 100; step++) {
      for (int run = 0; run < 2; run++) {
        runs.add(run, 1, "MPI_Allreduce", step, random.nextDouble(5e4, 9e4), 1e6 + 3e4 * step);
      }
    }
    FusedTable fused = merge(runs);

    assertThat(fused.summary().runs().get(0).anchors()).containsExactly("PM_RUN_INST_CMPL");
    assertThat(MadeUpRuns.score(fused).right()).isEqualTo(100);
  }

  @Test
  void aNamedAnchorChecksThePairsAlone() {
    Run[] runs =
        Scenario.MORE_FLOPS.make(1).write(folder).stream().map(this::read).toArray(Run[]::new);

    assertThat(statuses(fuse(Fusion.builder().anchor(INS), runs), 2))
        .containsOnly(Status.CONFIRMED);
  }

  @Test
  void workThatABalancerMovesIsReportedAsSuch() {
    FusedTable fused = merge(twoRanks(1.04, 0.96));

    RunSummary run = fused.summary().runs().get(0);
    assertThat(run.doesOtherWork()).isFalse();
    assertThat(run.movedWorkPercent()).isCloseTo(2, within(0.01));
    assertThat(fused.summary().warnings())
        .singleElement()
        .asString()
        .contains("2.00 % of the work moved between ranks");
  }

  @Test
  void moreWorkOnEveryRankIsNoBalancing() {
    RunSummary run = merge(twoRanks(1.04, 1.04)).summary().runs().get(0);

    assertThat(run.doesOtherWork()).isTrue();
    assertThat(run.movedWorkPercent()).isZero();
  }

  @Test
  void pairsDependNeitherOnWhatIsFusedNorOnTheRanksThatAreMerged() {
    Run[] runs =
        Scenario.DRAWN_TASKS.make(1).write(folder).stream().map(this::read).toArray(Run[]::new);
    List<String> pairs = pairs(fuse(Fusion.builder(), runs));

    assertThat(pairs(fuse(Fusion.builder().scale(true), runs))).isEqualTo(pairs);
    assertThat(pairs(fuse(Fusion.builder().onlyConfirmed(true), runs))).isEqualTo(pairs);
    assertThat(pairs(fuse(Fusion.builder().ranks(new RankRange(1, 1)), runs))).isEqualTo(pairs);
  }

  private double expectedWrong(Scenario scenario) {
    return merge(scenario.make(1)).summary().runs().get(0).expectedWrongPercent();
  }

  /** In the second run, each of two ranks does its work times a factor. */
  private static MadeUpRuns twoRanks(double first, double second) {
    MadeUpRuns runs = new MadeUpRuns(INS);
    for (int step = 0; step < 200; step++) {
      runs.add(0, 1, "MPI_Allreduce", step, 5e6);
      runs.add(0, 2, "MPI_Allreduce", step, 5e6);
      runs.add(1, 1, "MPI_Allreduce", step, 5e6 * first);
      runs.add(1, 2, "MPI_Allreduce", step, 5e6 * second);
    }
    return runs;
  }

  private static List<String> pairs(FusedTable fused) {
    FusedBursts bursts = fused.bursts(FIRST);
    Pairing pairing = bursts.pairing(2);
    return IntStream.range(0, bursts.size())
        .mapToObj(
            burst ->
                pairing.isPaired(burst)
                    ? pairing.sourceTable(burst).thread()
                        + ":"
                        + pairing.sourceBurst(burst)
                        + " "
                        + pairing.verdict(burst)
                    : "-")
        .toList();
  }
}
