package io.prvfuse.analysis.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.prvfuse.analysis.Phase;
import io.prvfuse.api.Run;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.MadeUpPhases;
import io.prvfuse.testkit.MadeUpPhases.Kind;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  @TempDir Path folder;

  @Test
  void factorsAreThoseOfThePopModel() {
    compare(
        List.of(scale(2, 1_000_000, 4_000_000, 2_000_000), scale(4, 800_000, 2_500_000, 2_000_000)),
        builder -> {
          Version strong = builder.byPhase().versions().get(1);
          assertThat(strong.speedup()).isEqualTo(1.25);
          assertThat(strong.instructionScaling()).isCloseTo(0.8, within(1e-9));
          assertThat(strong.ipcScaling()).isEqualTo(0.625);
          assertThat(strong.frequencyScaling()).isCloseTo(1.25, within(1e-9));
          assertThat(strong.globalEfficiency()).isCloseTo(0.625, within(1e-9));
          assertThat(builder.byFunction(1).changes(1).get(0).lostNs()).isEqualTo(300_000);

          Version weak = builder.weakScaling(true).byPhase().versions().get(1);
          assertThat(weak.speedup()).isEqualTo(2.5);
          assertThat(weak.instructionScaling()).isCloseTo(1.6, within(1e-9));
          assertThat(weak.globalEfficiency()).isCloseTo(1.25, within(1e-9));
          assertThat(builder.byFunction(1).changes(1).get(0).lostNs()).isEqualTo(-200_000);
        });
  }

  @Test
  void workThatGrowsWithTheRanksIsPointedOut() {
    compare(
        List.of(scale(1, 50_000, 9000, 9000), scale(2, 50_000, 9000, 9000)),
        builder -> {
          assertThat(builder.byPhase().notes()).singleElement().asString().contains("weak scaling");
          assertThat(builder.weakScaling(true).byPhase().notes()).isEmpty();
          assertThatThrownBy(() -> builder.window(new TimeWindow(0, 50)).byPhase())
              .hasMessageContaining("no compute time");
        });
  }

  @Test
  void aPhaseThatGotFasterStaysTheSamePhase() {
    Kind steady = new Kind(4e6, 5e6, 2.4, 0.5, 0.001);
    for (int seed = 1; seed <= 10; seed++) {
      compare(
          List.of(
              MadeUpPhases.record(seed, List.of(steady, new Kind(4e6, 5e6, 0.6, 0.1, 0.02)))
                  .withMisses(),
              MadeUpPhases.record(seed, List.of(steady, new Kind(4e6, 5e6, 1.2, 0.1, 0.006)))
                  .withMisses()),
          builder -> {
            Comparison<Phase> comparison = builder.byPhase();
            List<GroupChange<Phase>> changes = comparison.changes(1);

            assertThat(changes).hasSize(2);
            assertThat((double) changes.get(0).versionNs())
                .isCloseTo(changes.get(0).referenceNs() / 2.0, withinPercentage(1));
            assertThat(changes.get(0).metrics())
                .extracting(GroupChange.OfMetric::metric)
                .containsExactly("l2_mpki", "ipc");
            assertThat(changes.get(1).metrics()).isEmpty();
            long lostNs =
                Stream.concat(changes.stream(), comparison.waiting(1).stream())
                    .mapToLong(GroupChange::lostNs)
                    .sum();
            List<Version> versions = comparison.versions();
            assertThat(lostNs)
                .isCloseTo(
                    versions.get(1).efficiency().elapsedNs()
                        - versions.get(0).efficiency().elapsedNs(),
                    within(5L));
          });
    }
  }

  @Test
  void aRealGainInLoadBalanceIsASpeedup() {
    try (Run before =
            Paraver.read(ProjectFiles.reference("traces/public/cesga-prime/prime_v0.prv.gz"));
        Run after =
            Paraver.read(ProjectFiles.reference("traces/public/cesga-prime/prime_v2.prv.gz"))) {
      Comparison<Phase> comparison =
          Comparison.builder().add("v0", before).add("v2", after).byPhase();

      assertThat(comparison.versions().get(1).speedup()).isCloseTo(1.71, within(0.01));
      assertThat(comparison.waiting(1).get(0).lostNs()).isBetween(-520_000_000L, -450_000_000L);
    }
  }

  @Test
  void realScalesHaveTheFactorsThatTheTutorialShows() {
    try (Run four =
            Paraver.read(ProjectFiles.reference("traces/public/pypop-epoch/epoch_4proc.prv.gz"));
        Run sixteen =
            Paraver.read(ProjectFiles.reference("traces/public/pypop-epoch/epoch_16proc.prv.gz"))) {
      Comparison<Phase> comparison =
          Comparison.builder().add("4", four).add("16", sixteen).byPhase();

      assertThat(comparison.versions().get(1).speedup()).isCloseTo(3.70, within(0.005));
      assertThat(comparison.versions().get(1).globalEfficiency()).isCloseTo(0.90, within(0.005));
      assertThat(comparison.waiting(1).get(1).lostNs()).isBetween(56_000_000L, 57_000_000L);
    }
  }

  @ParameterizedTest
  @CsvSource({"4, false", "400000, true"})
  void aChangeInFlopsIsNamedOnlyWhereThereAreMany(long flops, boolean named) {
    List<String> counters = List.of("PAPI_TOT_INS", "PAPI_DP_OPS");
    compare(
        List.of(oneHead(counters, 1_000_000, flops), oneHead(counters, 1_000_000, 2 * flops)),
        builder ->
            assertThat(
                    builder.byFunction(1).changes(1).get(0).metrics().stream()
                        .map(GroupChange.OfMetric::metric)
                        .toList())
                .isEqualTo(named ? List.of("flops") : List.of()));
  }

  @Test
  void versionsThatShareNoCounterAreSaidToHaveNoPhases() {
    compare(
        List.of(oneHead(List.of("PAPI_LD_INS"), 9000), oneHead(List.of("PAPI_SR_INS"), 9000)),
        builder -> assertThat(builder.byPhase().notes()).last().asString().contains("no phases"));
  }

  private static TraceBuilder oneHead(List<String> counters, long... counts) {
    TraceBuilder trace = new TraceBuilder(counters.toArray(String[]::new));
    trace.rank(1).call("MPI_Init").compute(500_000, counts).call("MPI_Finalize");
    return trace;
  }

  private static TraceBuilder scale(int ranks, long ns, long instructions, long cycles) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC");
    for (int task = 1; task <= ranks; task++) {
      trace.rank(task).call("MPI_Init").compute(ns, instructions, cycles).call("MPI_Finalize");
    }
    return trace;
  }

  private void compare(List<TraceBuilder> versions, Consumer<Comparison.Builder> check) {
    try (Run first = Paraver.read(versions.get(0).write(folder.resolve("a.prv")));
        Run second = Paraver.read(versions.get(1).write(folder.resolve("b.prv")))) {
      check.accept(Comparison.builder().add("a", first).add("b", second));
    }
  }
}
