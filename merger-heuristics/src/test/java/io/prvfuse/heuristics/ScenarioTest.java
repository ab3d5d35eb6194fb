package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.MadeUpRuns;
import io.prvfuse.testkit.Scenario;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code confirmed} is worth on made-up runs whose true pairs are known. */
class ScenarioTest extends Merges {
  private static final int SEEDS = 20;

  private FusedTable merge(MadeUpRuns runs) {
    return fuse(
        Fusion.builder().minMatchPercent(0),
        runs.write(folder).stream().map(this::read).toArray(Run[]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "SAME_WORK, 100, 0, ''",
    "STEADY_LOOP, 100, 0, ''",
    "OTHER_INPUT, 0, 0.5, OTHER WORK",
    "OTHER_SHORT_STEPS, 0, 0.5, OTHER WORK",
    "SHUFFLED_TASKS, 96, 0.2, ''",
    "CROWDED_TASKS, 90, 0.2, ''",
    "HALF_NEW_TASKS, 40, 1.5, ''",
    "RECURRING_TASKS, 95, 0.4, ''",
    "FEW_SIZES, 0, 0.2, OTHER WORK",
    "TWO_SIZES, 0, 1,",
    "TASKS_WITH_EPILOGUE, 96, 0.5, ''",
    "DRAWN_TASKS, 98, 1.3, ''",
    "SHIFTED_LOOP, 84.5, 0.1, ''",
    "EXTRA_CALLS, 98.5, 0.1, ''",
    "EXTRA_REDUCTIONS, 98, 0.6, ''",
    "SOLVER_ITERATIONS, 85, 0, ''",
    "SOLVER_SAME_TOTAL, 85, 0, ''",
    "SOLVER_FEWER_STEPS, 76, 0.6, ''",
    "SOLVER_EXTRA_CALLS, 84, 0.1, ''",
    "INTERRUPTED_LOOP, 87, 0.1, ''",
    "LOST_MESSAGE, 100, 0, ''",
    "EXTRA_BRANCHES, 100, 0, ''",
    "MORE_FLOPS, 0, 0, PAPI_DP_OPS contradicts the anchor",
    "OTHER_FLOPS, 0, 0.3, PAPI_DP_OPS contradicts the anchor",
    "OVERCOUNTED_FLOPS, 100, 0, PAPI_DP_OPS is noisy",
    "OVERCOUNTED_TASKS, 96, 0.4, PAPI_DP_OPS is noisy",
    "NOISY_INSTRUCTIONS, 99.9, 0, PAPI_TOT_INS is noisy",
    "SLIGHT_NOISE, 98, 0, ''",
    "BROKEN_INSTRUCTIONS, 100, 0, PAPI_TOT_INS looks broken"
  })
  void confirmsTheRightPairsWithEverySeed(
      Scenario scenario, double leastRight, double mostWrong, String warning) {
    for (long seed = 1; seed <= SEEDS; seed++) {
      Trial trial = trial(scenario, seed);

      assertThat(trial.outcome.right())
          .as("right, seed %d", seed)
          .isGreaterThanOrEqualTo(leastRight);
      assertThat(trial.outcome.wrong()).as("wrong, seed %d", seed).isLessThanOrEqualTo(mostWrong);
      // With two sizes, about half of the time differs, which is the very limit of the warning.
      if ("".equals(warning)) {
        assertThat(trial.warnings).isEmpty();
      } else if (warning != null) {
        assertThat(trial.warnings).anyMatch(text -> text.contains(warning));
      }
    }
  }

  /** Where next to none are wrong, rivals that lost make it err high, by up to 0.3 points. */
  @ParameterizedTest
  @EnumSource(names = {"SHUFFLED_TASKS", "CROWDED_TASKS", "HALF_NEW_TASKS", "DRAWN_TASKS"})
  void theExpectedShareOfWrongPairsIsNearTheTrueOne(Scenario scenario) {
    double expected = 0;
    double wrong = 0;
    for (long seed = 1; seed <= SEEDS; seed++) {
      Trial trial = trial(scenario, seed);
      expected += trial.expectedWrong;
      wrong += trial.outcome.wrong();
    }

    assertThat(expected / SEEDS).isBetween(0.5 * wrong / SEEDS, wrong / SEEDS + 0.3);
  }

  @Test
  void noLuckIsExpectedWhereAllAgrees() {
    assertThat(trial(Scenario.SAME_WORK, 1).expectedWrong).isZero();
  }

  /** The shares are percentages of all bursts. */
  private record Trial(MadeUpRuns.Outcome outcome, double expectedWrong, List<String> warnings) {}

  private Trial trial(Scenario scenario, long seed) {
    try (Runs runs = Paraver.readAll(scenario.make(seed).write(folder));
        FusedTable fused = Fusion.builder().minMatchPercent(0).build().fuse(runs)) {
      MadeUpRuns.Outcome outcome = MadeUpRuns.score(fused);
      double share = fused.summary().runs().get(0).expectedWrongPercent() / 100;
      return new Trial(
          outcome, share * (outcome.right() + outcome.wrong()), fused.summary().warnings());
    }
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
  void aFewStoresMoreOrLessCastNoDoubtOnLargeBursts() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      MadeUpRuns runs = new MadeUpRuns(INS, "PAPI_SR_INS");
      for (int step = 0; step < 200; step++) {
        double work = random.nextDouble(2e6, 2.2e6);
        for (int run = 0; run < 2; run++) {
          boolean other = step % 10 == run;
          runs.add(run, 1, "MPI_Wait", step, other ? 3 * work : work, random.nextInt(200, 1500));
        }
      }

      assertThat(MadeUpRuns.score(merge(runs)).right()).isEqualTo(80);
    }
  }

  @Test
  void instructionsAndBranchesThatAreOffTogetherAreOtherWorkAndNoNoise() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      MadeUpRuns runs = new MadeUpRuns(INS, "PAPI_BR_INS", FLOPS);
      for (int step = 0; step < 200; step++) {
        double work = random.nextDouble(4e6, 6e6);
        double more = work * random.nextDouble(1.01, 1.05);
        runs.add(0, 1, "MPI_Allreduce", step, work, work / 9, work / 4);
        runs.add(1, 1, "MPI_Allreduce", step, more, more / 9, work / 4);
      }

      assertThat(statuses(merge(runs), 2)).containsOnly(Status.DIFFERS);
    }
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
