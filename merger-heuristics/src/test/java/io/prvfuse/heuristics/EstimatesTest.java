package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Estimates and intervals, on made-up runs whose true values are known. */
class EstimatesTest extends Merges {
  private static final String MISSES = "PAPI_L1_DCM";
  private static final int STEPS = 600;
  private static final int SEEDS = 10;
  private static final String BRANCHES = "PAPI_BR_INS";

  private final Random random = new Random(1);

  private static Fusion.Builder estimating() {
    return paper().estimate(true).intervals(true);
  }

  private static TraceBuilder steps(List<String> counters, IntFunction<long[]> step) {
    return barriers(counters, IntStream.range(0, STEPS).mapToObj(step).toArray(long[][]::new));
  }

  /** Instructions that a load balancer deals out anew in each run. */
  private long[] dealtOut() {
    return random.longs(STEPS, 1_000_000, 2_000_000).toArray();
  }

  /** A fixed part and a part that grows, which scaling by the anchor cannot follow. */
  private static long loads(long instructions) {
    return 400_000 + instructions / 10;
  }

  private long misses(long instructions) {
    return Math.round(instructions / 100.0 * (1 + random.nextGaussian(0, 0.1)));
  }

  @Test
  void otherWorkIsEstimatedFromTheOtherRunsBursts() {
    long[] ours = dealtOut();
    long[] theirs = dealtOut();
    Run base = read(steps(List.of(INS), i -> burst(ours[i])));
    Run other = read(steps(List.of(INS, LOADS), i -> burst(theirs[i], loads(theirs[i]))));
    long[] truth = Arrays.stream(ours).map(EstimatesTest::loads).toArray();

    FusedTable estimated = fuse(estimating(), base, other);

    assertThat(errorPercent(fuse(paper(), base, other), LOADS, truth)).isGreaterThan(4);
    assertThat(heads(fuse(paper().scale(true), base, other), LOADS))
        .isEqualTo(heads(estimated, LOADS));
    assertThat(errorPercent(estimated, LOADS, truth)).isLessThan(0.2);
    assertThat(statuses(estimated, 2)).isSubsetOf(Status.ESTIMATED, Status.CONFIRMED);
    assertThat(heldPercent(estimated, LOADS, truth)).isGreaterThan(85);
    assertThat(origins(stored(estimated), LOADS, Part.HEAD))
        .isEqualTo(origins(estimated, LOADS, Part.HEAD));
  }

  @Test
  void secondSharedCounterTellsKindsOfWorkApart() {
    long[] ours = dealtOut();
    long[] theirs = dealtOut();
    // Even instructions stand for a kernel with many stores, and odd ones for a kernel with few.
    IntFunction<long[]> inBase = i -> burst(ours[i], ours[i] / (ours[i] % 2 == 0 ? 4 : 20));
    IntFunction<long[]> inOther =
        i ->
            theirs[i] % 2 == 0
                ? burst(theirs[i], theirs[i] / 4, theirs[i] / 2)
                : burst(theirs[i], theirs[i] / 20, theirs[i] / 8);
    long[] truth = Arrays.stream(ours).map(work -> work / (work % 2 == 0 ? 2 : 8)).toArray();

    FusedTable fused =
        fuse(
            estimating(),
            steps(List.of(INS, STORES), inBase),
            steps(List.of(INS, STORES, LOADS), inOther));

    assertThat(errorPercent(fused, LOADS, truth)).isLessThan(0.5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {3, 2, 0.5})
  void intervalsWidenBeyondTheSizesThatWereLearnt(double power) {
    for (int seed = 0; seed < SEEDS; seed++) {
      long[] ours = random.longs(STEPS, 4_000_000, 8_000_000).toArray();
      long[] theirs = random.longs(STEPS, 3_000_000, 5_000_000).toArray();
      LongUnaryOperator misses = work -> (long) (4000 * Math.pow(work / 4e6, power));

      FusedTable fused =
          fuse(
              estimating(),
              steps(List.of(INS), i -> burst(ours[i])),
              steps(List.of(INS, MISSES), i -> burst(theirs[i], misses.applyAsLong(theirs[i]))));

      assertThat(heldPercent(fused, MISSES, Arrays.stream(ours).map(misses).toArray()))
          .isGreaterThan(85);
    }
  }

  @Test
  void sharedBranchesShowThatExtraInstructionsOnlySpin() {
    for (int seed = 0; seed < SEEDS; seed++) {
      long[] work = dealtOut();
      long[][] spins = {
        random.longs(STEPS, 0, 400_000).toArray(), random.longs(STEPS, 0, 400_000).toArray()
      };
      BiFunction<Integer, Integer, long[]> step =
          (run, i) -> burst(work[i] + spins[run][i], work[i] / 9 + spins[run][i] / 3, work[i] / 4);

      FusedTable fused =
          fuse(
              estimating(),
              steps(List.of(INS, BRANCHES), i -> Arrays.copyOf(step.apply(0, i), 2)),
              steps(List.of(INS, BRANCHES, FLOPS), i -> step.apply(1, i)));

      // Scaling each pair by its instructions would be off by a few percent.
      assertThat(errorPercent(fused, FLOPS, Arrays.stream(work).map(it -> it / 4).toArray()))
          .isLessThan(0.3);
    }
  }

  @Test
  void aNativeNameForTheInstructionsGivesTheSameEstimates() {
    long[] work = dealtOut();
    Function<String, long[]> filled =
        name ->
            heads(
                fuse(
                    estimating(),
                    steps(
                        List.of(name, LOADS),
                        i -> burst(work[i], i % 2 == 0 ? loads(work[i]) : MISSING))),
                LOADS);

    assertThat(filled.apply("INST_RETIRED:ANY_P")).isEqualTo(filled.apply(INS));
    assertThat(filled.apply(INS)[1]).isCloseTo(loads(work[1]), withinPercentage(1));
  }

  @Test
  void noEstimateHasMoreLoadsThanInstructions() {
    try (Runs runs =
            Paraver.readAll(
                List.of(
                    ProjectFiles.testdata("programs/mumps/ops.prv.gz"),
                    ProjectFiles.testdata("programs/mumps/ins_mix.prv.gz")));
        FusedTable fused = Fusion.builder().estimate(true).build().fuse(runs)) {
      for (Part part : Part.values()) {
        List<Double> shares = new ArrayList<>();
        for (ThreadId thread : fused.threads()) {
          FusedBursts bursts = fused.bursts(thread);
          int loads = fused.counterIndex(LOADS);
          IntStream.range(0, bursts.size())
              .filter(burst -> bursts.isEstimate(loads, burst, part))
              .forEach(
                  burst ->
                      shares.add(
                          bursts.count(loads, burst, part)
                              / (bursts.count(fused.counterIndex(INS), burst, part) + 0.5)));
        }
        assertThat(shares).isNotEmpty().allMatch(share -> share <= 1);
      }
    }
  }

  @Test
  void expectedErrorIsNearTheTrueOne() {
    long[] ours = dealtOut();
    long[] theirs = dealtOut();
    long[] truth = Arrays.stream(ours).map(this::misses).toArray();

    FusedTable fused =
        fuse(
            estimating(),
            steps(List.of(INS), i -> burst(ours[i])),
            steps(List.of(INS, MISSES), i -> burst(theirs[i], misses(theirs[i]))));

    ExpectedError expected = fused.expectedErrors().get(0);
    assertThat(expected.counter()).isEqualTo(MISSES);
    assertThat(expected.estimatedPercent()).isGreaterThan(95);
    assertThat(expected.overallPercent())
        .isCloseTo(errorPercent(fused, MISSES, truth), withinPercentage(40));
    assertThat(heldPercent(fused, MISSES, truth)).isBetween(85.0, 99.5);
  }

  @Test
  void intervalsOfConfirmedValuesAreTightForWorkAndWideForMisses() {
    long[] work = dealtOut();
    long[] truth = Arrays.stream(work).map(this::misses).toArray();

    FusedTable fused =
        fuse(
            paper().intervals(true),
            steps(List.of(INS), i -> burst(work[i])),
            steps(
                List.of(INS, LOADS, MISSES), i -> burst(work[i], loads(work[i]), misses(work[i]))));

    assertThat(statuses(fused, 2)).containsOnly(Status.CONFIRMED);
    assertThat(fused.countersWithIntervals()).containsExactly(LOADS, MISSES);
    assertThat(widthPercent(fused, LOADS)).isLessThan(1);
    assertThat(widthPercent(fused, MISSES)).isBetween(35.0, 60.0);
    assertThat(heldPercent(fused, MISSES, truth)).isBetween(85.0, 95.0);
  }

  @Test
  void intervalsAloneChangeNoValueAndReachWhatTheBaseDid() {
    long[] ours = dealtOut();
    long[] theirs = dealtOut();
    Run base = read(steps(List.of(INS), i -> burst(ours[i])));
    Run other = read(steps(List.of(INS, LOADS), i -> burst(theirs[i], loads(theirs[i]))));

    FusedTable fused = fuse(paper().intervals(true), base, other);

    assertThat(heads(fused, LOADS)).isEqualTo(heads(other, LOADS));
    assertThat(statuses(fused, 2)).doesNotContain(Status.ESTIMATED);
    assertThat(heldPercent(fused, LOADS, Arrays.stream(ours).map(EstimatesTest::loads).toArray()))
        .isGreaterThan(85);
  }

  @Test
  void repeatsOfNoisyCounterAreCombinedAndThoseOfSteadyOneAreNot() {
    long[] work = dealtOut();
    long[] truth = Arrays.stream(work).map(this::misses).toArray();
    Run[] runs = new Run[5];
    runs[0] = read(steps(List.of(INS), i -> burst(work[i])));
    for (int run = 1; run < runs.length; run++) {
      runs[run] =
          read(
              steps(
                  List.of(INS, LOADS, MISSES),
                  i -> burst(work[i], loads(work[i]), misses(work[i]))));
    }

    FusedTable one = fuse(estimating(), runs[0], runs[1]);
    FusedTable all = fuse(estimating(), runs);

    assertThat(errorPercent(all, MISSES, truth)).isLessThan(0.9 * errorPercent(one, MISSES, truth));
    assertThat(widthPercent(all, MISSES)).isLessThan(0.9 * widthPercent(one, MISSES));
    assertThat(heldPercent(all, MISSES, truth)).isGreaterThan(85);
    assertThat(origins(stored(all), MISSES, Part.HEAD)).contains("2 estimate");
    assertThat(origins(stored(all), LOADS, Part.HEAD)).containsOnly("2");
  }

  @Test
  void tailsAreEstimatedAndStayMarkedInTheTrace() {
    FusedTable fused = fuse(estimating(), waiting(false), waiting(true));

    long[] waited = values(fused, INS, Part.TAIL);
    long[] loads = values(fused, LOADS, Part.TAIL);
    for (int i = 0; i < STEPS; i++) {
      assertThat(loads[i]).isCloseTo(waited[i] / 3, withinPercentage(1));
    }
    assertThat(origins(stored(fused), LOADS, Part.TAIL)).containsOnly("2 estimate");
    assertThat(origins(stored(fused), LOADS, Part.HEAD)).containsOnly("2");
  }

  private TraceBuilder waiting(boolean withLoads) {
    TraceBuilder trace = withLoads ? new TraceBuilder(INS, LOADS) : new TraceBuilder(INS);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (long waited : dealtOut()) {
      rank.compute(1000, withLoads ? burst(50_000, 5000) : burst(50_000))
          .failedPoll()
          .compute(1000, withLoads ? burst(waited, waited / 3) : burst(waited))
          .call("MPI_Barrier");
    }
    return trace;
  }

  @Test
  void withNoAnchorThePairsStandAsEstimates() {
    long[] work = dealtOut();
    Run other = read(steps(List.of(LOADS), i -> burst(loads(work[i]))));

    FusedTable fused = fuse(estimating(), read(steps(List.of(STORES), i -> burst(1))), other);

    assertThat(heads(fused, LOADS)).isEqualTo(heads(other, LOADS));
    assertThat(statuses(fused, 2)).containsOnly(Status.ESTIMATED);
  }

  @Test
  void headWithNoPairIsEstimatedByScalingToo() {
    long[] work = dealtOut();
    TraceBuilder longer = steps(List.of(INS), i -> burst(work[i]));
    longer.rank(1).compute(1000, 1_500_000).call("MPI_Barrier", "step");

    FusedTable fused =
        fuse(
            Fusion.builder().scale(true),
            longer,
            steps(List.of(INS, LOADS), i -> burst(work[i], loads(work[i]))));

    assertThat(fused.bursts(FIRST).pairing(2).isPaired(STEPS)).isFalse();
    assertThat(heads(fused, LOADS)[STEPS]).isCloseTo(loads(1_500_000), withinPercentage(1));
    assertThat(fused.summary().runs().get(0).withStatus(Status.ESTIMATED).bursts()).isOne();
  }

  @Test
  void singleBurstGetsEstimateWithWideInterval() {
    FusedBursts bursts =
        fuse(
                estimating(),
                barriers(List.of(INS), burst(20_000)),
                barriers(List.of(INS, LOADS), burst(10_000, 3000)))
            .bursts(FIRST);

    assertThat(bursts.count(1, 0, Part.HEAD)).isEqualTo(6000);
    assertThat(bursts.low(1, 0, Part.HEAD)).isZero();
    assertThat(bursts.high(1, 0, Part.HEAD)).isGreaterThanOrEqualTo(12_000);
  }

  @Test
  void recordedRunsGetEveryValueWithinItsIntervalOnAnyNumberOfThreads() {
    assertThat(everything(4)).isEqualTo(everything(1));
  }

  private static List<Long> everything(int threads) {
    List<Path> paths =
        List.of(
            ProjectFiles.testdata("lts/ins_mix.prv.gz"),
            ProjectFiles.testdata("lts/ops_set.prv.gz"));
    List<Long> all = new ArrayList<>();
    try (Runs runs =
            Paraver.reader().workspace(Workspace.defaults().withThreads(threads)).readAll(paths);
        FusedTable fused = Fusion.builder().estimate(true).intervals(true).build().fuse(runs)) {
      int flops = fused.counterIndex(FLOPS);
      for (ThreadId thread : fused.threads()) {
        FusedBursts bursts = fused.bursts(thread);
        for (int burst = 0; burst < bursts.size(); burst++) {
          for (Part part : Part.values()) {
            if (bursts.count(fused.counterIndex(INS), burst, part) != BurstTable.MISSING) {
              List<Long> ordered =
                  List.of(
                      0L,
                      bursts.low(flops, burst, part),
                      bursts.count(flops, burst, part),
                      bursts.high(flops, burst, part));
              assertThat(ordered).isSorted();
              all.addAll(ordered);
            }
          }
        }
      }
    }
    return all;
  }

  private static double errorPercent(FusedTable fused, String counter, long[] truth) {
    long[] values = heads(fused, counter);
    long error = IntStream.range(0, STEPS).mapToLong(i -> Math.abs(values[i] - truth[i])).sum();
    return 100.0 * error / LongStream.of(truth).sum();
  }

  private static double heldPercent(FusedTable fused, String name, long[] truth) {
    FusedBursts bursts = fused.bursts(FIRST);
    int counter = fused.counterIndex(name);
    long held =
        IntStream.range(0, STEPS)
            .filter(
                i ->
                    bursts.low(counter, i, Part.HEAD) <= truth[i]
                        && truth[i] <= bursts.high(counter, i, Part.HEAD))
            .count();
    return 100.0 * held / STEPS;
  }

  private static double widthPercent(FusedTable fused, String name) {
    FusedBursts bursts = fused.bursts(FIRST);
    int counter = fused.counterIndex(name);
    long width =
        IntStream.range(0, STEPS)
            .mapToLong(i -> bursts.high(counter, i, Part.HEAD) - bursts.low(counter, i, Part.HEAD))
            .sum();
    return 100.0 * width / LongStream.of(heads(fused, name)).sum();
  }
}
