package io.prvfuse.analysis;

import static io.prvfuse.analysis.SyntheticRuns.INS;
import static io.prvfuse.analysis.SyntheticRuns.MISSES;
import static io.prvfuse.analysis.SyntheticRuns.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutliersTest {
  private static final int RANKS_PER_NODE = 4;

  @TempDir Path folder;

  @Test
  void figuresAgreeWithArithmeticByHand() {
    // Times of 90, 95, 100, 105, 110, 130 and 50: the median is 100 and the median distance from
    // it 10, so a robust standard deviation is 14.826. Among seven such values, chance explains the
    // last.
    TraceBuilder trace = oneRankEach(90, 95, 100, 105, 110, 130, 50);

    assertThat(rows(outliers(trace).table()))
        .containsExactly(
            "node|n1|||-10.00|-0.67|0.00|normal",
            "node|n2|||-5.00|-0.34|0.00|normal",
            "node|n3|||0.00|0.00|0.00|normal",
            "node|n4|||5.00|0.34|0.00|normal",
            "node|n5|||10.00|0.67|0.00|normal",
            "node|n6|||30.00|2.02|0.00|normal",
            "node|n7|||-50.00|-3.37|0.00|normal");
  }

  @Test
  void slowNodeIsToldFromOneWithMoreWorkAndFromOneSlowRank() {
    Outliers outliers = outliers(cluster(8, INS, "n3"));

    assertThat(outliers.nodes())
        .filteredOn(node -> node.verdict() != Standing.Verdict.NORMAL)
        .extracting(Standing::node, Standing::verdict)
        .containsExactly(
            tuple("n3", Standing.Verdict.SLOW), tuple("n4", Standing.Verdict.MORE_WORK));
    assertThat(outliers.nodes().get(2).timePercent()).isCloseTo(20, within(1.0));
    assertThat(outliers.ranks())
        .filteredOn(Standing::isOutlier)
        .extracting(rank -> rank.rank().orElseThrow().task())
        .containsExactly(1, 9, 10, 11, 12);
    assertThat(outliers.excludeList()).isEqualTo("n3\n");
    assertThat(rows(outliers.fullTable())).hasSize(8 + 32);
  }

  @Test
  void masterWithMuchSmallerBurstsIsNotCalledSlow() {
    // Each burst has a fixed cost, so the master needs twice the time per instruction.
    TraceBuilder trace = new TraceBuilder(INS);
    for (int task = 1; task <= 6; task++) {
      long work = task == 1 ? 1000 : 100_000;
      trace.rank(task).call("MPI_Init").compute(1000 + work, work).call("MPI_Barrier");
    }
    Outliers outliers = outliers(trace);

    assertThat(rows(outliers.table())).endsWith("rank|node1|1|1|||-99.00|less work").hasSize(2);
    assertThat(outliers.findings())
        .last()
        .asString()
        .startsWith("1 of 6 ranks did work too unlike");
  }

  @Test
  void fourNodesAreTooFewButTheirRanksAreJudged() {
    Outliers outliers = outliers(cluster(4, INS, "n3"));

    assertThat(outliers.nodes())
        .extracting(Standing::verdict)
        .containsOnly(Standing.Verdict.UNJUDGED);
    assertThat(outliers.findings())
        .containsExactly(
            "Too few nodes to judge: it takes 5, and the run has 4.",
            "5 of 16 ranks ran the same work too slowly or too fast.");
    assertThat(outliers.excludeList()).isEmpty();
  }

  @Test
  void withoutAWorkCounterNoNodeIsCalledSlow() {
    Outliers outliers = outliers(cluster(8, MISSES, "n3"));

    assertThat(outliers.nodes().subList(2, 4))
        .extracting(Standing::verdict)
        .containsOnly(Standing.Verdict.LONGER);
    assertThat(outliers.excludeList()).isEmpty();
    assertThat(outliers.findings()).last().asString().contains("Record PAPI_TOT_INS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n[1-999]", "a,b", "$(date)", "-w", "a b", "n3*9", "3"})
  void nameThatSlurmOrAShellWouldReadIsNotWritten(String name) {
    Outliers outliers = outliers(cluster(8, INS, name));

    assertThatThrownBy(outliers::excludeList)
        .isInstanceOf(PrvfuseException.class)
        .hasMessageContaining("no valid host name");
  }

  @ParameterizedTest
  @CsvSource({"8, PAPI_TOT_INS, 24", "4, PAPI_TOT_INS, 0", "8, PAPI_L1_DCM, 0"})
  void quickWarningReadsASampleOrNothing(int nodes, String counter, long threadsRead) {
    AtomicLong read = new AtomicLong();
    Progress listener =
        new Progress() {
          @Override
          public void advance(long amount) {
            read.addAndGet(amount);
          }
        };
    Path trace = cluster(nodes, counter, "n3").write(folder.resolve("run.prv"));
    try (Run run =
        Paraver.reader().workspace(Workspace.defaults().withProgress(listener)).read(trace)) {
      read.set(0);
      Optional<String> warning = Outliers.quickWarning(run);

      assertThat(read).hasValue(threadsRead);
      assertThat(warning.filter(text -> text.matches("1 of 8 nodes .*: n3 \\(\\+.*")).isPresent())
          .isEqualTo(threadsRead > 0);
    }
  }

  @Test
  void aFastNodeIsNamedToo() {
    assertThat(outliers(oneRankEach(99, 100, 101, 98, 100, 102, 80)).nodes().get(6).verdict())
        .isEqualTo(Standing.Verdict.FAST);
  }

  @Test
  void aNodeThatIsALittleSlowInEveryRunIsFoundByAllOfThem() {
    TraceBuilder[] traces = {
      oneRankEach(97, 100, 103, 100, 102, 98, 108),
      oneRankEach(206, 194, 200, 204, 196, 200, 216),
      oneRankEach(100, 103, 97, 98, 100, 102, 108)
    };
    try (Runs runs = SyntheticRuns.read(folder, traces)) {
      assertThat(runs.list()).allMatch(run -> Outliers.of(run).excludeList().isEmpty());
      assertThat(Outliers.ofAll(runs).excludeList()).isEqualTo("n7\n");
      assertThat(Outliers.ofAll(runs).findings().get(0))
          .endsWith("in every run: n7 (+8.0, +8.0, +8.0 % time).");
    }
  }

  @Test
  void aNodeThatWasSlowOnceIsMentionedButNotExcluded() {
    try (Runs runs =
        SyntheticRuns.read(
            folder, oneRankEach(100, 100, 100, 100, 150), oneRankEach(100, 100, 100, 100, 101))) {
      assertThat(Outliers.ofAll(runs).excludeList()).isEmpty();
      assertThat(Outliers.ofAll(runs).findings().get(1))
          .endsWith("passing disturbance: n5 (+50.0, +1.0 % time).");
    }
  }

  @Test
  void runsOnOtherNodesAreRefused() {
    try (Runs runs = SyntheticRuns.read(folder, oneRankEach(9, 9), oneRankEach(9, 9, 9))) {
      assertThatThrownBy(() -> Outliers.ofAll(runs))
          .hasMessageContainingAll("run1.prv", "did not use the node \"n3\"");
    }
  }

  @Test
  void ranksAreJudgedOnTheSitesThatTheyShare() {
    TraceBuilder trace = new TraceBuilder(INS);
    for (int task = 1; task <= 6; task++) {
      trace
          .rank(task)
          .call("MPI_Init")
          .compute(task == 2 ? 30_000 : 20_000, 5000)
          .call("MPI_Barrier", "shared")
          .compute(80_000, 1000L * task)
          .call("MPI_Barrier", "own" + task);
    }

    assertThat(outliers(trace).ranks())
        .extracting(rank -> Math.round(rank.timePercent()))
        .containsExactly(0L, 50L, 0L, 0L, 0L, 0L);
  }

  @Test
  void ranksThatLeaveAFunctionByDifferentLinesAreCompared() {
    try (Runs runs = SyntheticRuns.lulesh(2)) {
      assertThat(Outliers.of(runs.list().get(0)).ranks())
          .hasSize(8)
          .allMatch(rank -> rank.verdict() == Standing.Verdict.NORMAL);
    }
  }

  /** One node for each time, with one rank that does the same work as all others. */
  private static TraceBuilder oneRankEach(long... times) {
    TraceBuilder trace = new TraceBuilder(INS);
    for (int task = 1; task <= times.length; task++) {
      RankBuilder rank = trace.rank(task).node("n" + task).call("MPI_Init");
      rank.compute(times[task - 1] * 1000, 5000).call("MPI_Barrier");
    }
    return trace;
  }

  private Outliers outliers(TraceBuilder trace) {
    try (Run run = Paraver.read(trace.write(folder.resolve("run.prv")))) {
      return Outliers.of(run);
    }
  }

  /**
   * The first rank and the third node are 20 % slower. The fourth node has nearly twice the work in
   * the region whose instructions take longest. Every burst's time has 1 % of noise.
   */
  private static TraceBuilder cluster(int nodes, String counter, String thirdName) {
    Random random = new Random(1);
    TraceBuilder trace = new TraceBuilder(counter);
    for (int task = 1; task <= nodes * RANKS_PER_NODE; task++) {
      int node = (task - 1) / RANKS_PER_NODE + 1;
      double slowdown = node == 3 || task == 1 ? 1.2 : 1;
      long heavy = node == 4 ? 190_000 : 100_000;
      RankBuilder rank = trace.rank(task).node(node == 3 ? thirdName : "n" + node).call("MPI_Init");
      for (int step = 0; step < 10; step++) {
        double pace = slowdown * (1 + 0.01 * random.nextGaussian());
        rank.compute((long) (100_000 * pace), 100_000).call("MPI_Barrier", "light");
        rank.compute((long) (4 * heavy * pace), heavy).call("MPI_Allreduce", "heavy");
      }
    }
    return trace;
  }
}
