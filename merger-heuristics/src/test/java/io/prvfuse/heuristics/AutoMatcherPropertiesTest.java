package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.RankRange;
import io.prvfuse.api.Stage;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.ScratchFolder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** The default matcher on generated runs whose true pairing is known. */
@PropertyDefaults(tries = 15, shrinking = ShrinkingMode.OFF)
class AutoMatcherPropertiesTest {
  private final ScratchFolder folder = new ScratchFolder();
  private final Path a = folder.resolve("a.prv");
  private final Path b = folder.resolve("b.prv");

  @AfterProperty
  void removeFolder() {
    folder.close();
  }

  @Property(seed = "1")
  void extraCallsInBothRunsShiftNothing(
      @ForAll long seed, @ForAll boolean collectives, @ForAll boolean anchored) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 300, collectives);
    program.withExtraCalls(random, 6, 3).write(a, random);
    program.withExtraCalls(random, 6, 3).write(b, random);
    Score score = Score.of(anchored ? Fusion.builder() : Fusion.builder().noAnchor(), a, b);
    assertThat(score.rightShare()).isGreaterThan(0.98);
    assertThat(score.wrongButConfirmed()).isZero();
  }

  @Property(seed = "2")
  void aGapLongerThanAWindowIsCrossed(
      @ForAll long seed, @ForAll boolean collectives, @ForAll boolean inBase) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 500, collectives);
    program.withExtraCalls(random, 2, 700).write(inBase ? a : b, random);
    program.write(inBase ? b : a, random);
    Score score = Score.of(Fusion.builder(), a, b);
    assertThat(score.rightShare()).isGreaterThan(0.99);
    assertThat(score.wrongButConfirmed()).isZero();
  }

  @Property(seed = "3")
  void droppedCallsCostOnlyTheirOwnBursts(@ForAll long seed, @ForAll boolean collectives) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 300, collectives);
    program.withDroppedCalls(random, 10).write(a, random);
    program.withDroppedCalls(random, 10).write(b, random);
    Score score = Score.of(Fusion.builder(), a, b);
    assertThat(score.rightShare()).isGreaterThan(0.98);
    assertThat(score.wrongButConfirmed()).isZero();
  }

  @Property(seed = "4")
  void moreIterationsMatchOnThePartInCommon(
      @ForAll long seed, @ForAll boolean collectives, @ForAll boolean anchored) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 20 + random.nextInt(400), collectives);
    program.write(a, random);
    program.between(0, program.steps.size() / 2).write(b, random);
    assertThat(
            Score.of(anchored ? Fusion.builder() : Fusion.builder().noAnchor(), a, b).rightShare())
        .isEqualTo(1);
  }

  @Property(seed = "5")
  void runsCutAtOtherTimesMatchOnTheOverlap(@ForAll long seed, @ForAll boolean collectives) {
    Random random = new Random(seed);
    int iterations = 40 + random.nextInt(500);
    Program program = Program.loop(random, iterations, collectives);
    int size = program.steps.size();
    int shift = size / iterations * (1 + random.nextInt(iterations / 4));
    program.between(0, size - shift).write(a, random);
    program.between(shift, size).write(b, random);
    assertThat(Score.of(Fusion.builder(), a, b).rightShare()).isGreaterThan(0.97);
  }

  @Property(seed = "6")
  void timingNoiseMovesNoPair(@ForAll long seed, @ForAll boolean anchored, @ForAll Noise noise) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 200, true);
    program.withExtraCalls(random, 3, 2).write(a, random);
    program.write(b, random, 1, (index, work) -> (long) (work * noise.factor(random, index)));
    Score score = Score.of(anchored ? Fusion.builder() : Fusion.builder().noAnchor(), a, b);
    assertThat(score.rightShare()).isGreaterThan(0.99);
    assertThat(score.warnings()).hasSize(anchored ? 0 : 1);
  }

  /** How a run's times differ from its work. */
  enum Noise {
    STEADY,
    IN_BURSTS,
    SLOW_RANK;

    double factor(Random random, long index) {
      return switch (this) {
        case STEADY -> Math.exp(0.4 * random.nextGaussian());
        case IN_BURSTS -> index / 100 % 4 == 1 ? 1 + 20 * random.nextDouble() : 1;
        case SLOW_RANK -> 5;
      };
    }
  }

  @Property(seed = "7")
  void aBrokenAnchorIsNamedAndNotUsed(@ForAll long seed) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 100, true);
    program.withExtraCalls(random, 2, 2).write(a, random);
    program.write(b, random, 16, (index, work) -> work);
    Score score = Score.of(Fusion.builder().anchor("PAPI_TOT_INS"), a, b);
    assertThat(score.rightShare()).isGreaterThan(0.99);
    assertThat(score.warnings()).anyMatch(warning -> warning.contains("PAPI_TOT_INS looks broken"));
  }

  @Property(seed = "8")
  void messagesFindWorkThatIsDoneInAnotherOrder(
      @ForAll long seed, @ForAll boolean collectives, @ForAll boolean anchored) {
    Random random = new Random(seed);
    writeInArrivalOrder(a, random, collectives);
    writeInArrivalOrder(b, random, collectives);
    Score score = Score.of(anchored ? Fusion.builder() : Fusion.builder().noAnchor(), a, b);
    assertThat(score.rightShare()).isEqualTo(1);
    assertThat(score.stages()).containsKey(Stage.MESSAGE);
  }

  /** All tasks have the same size and work, so only the messages tell them apart. */
  private static void writeInArrivalOrder(Path prv, Random random, boolean collectives) {
    TraceBuilder trace = Program.newTrace(prv);
    RankBuilder sender = trace.rank(1).call("MPI_Init");
    RankBuilder receiver = trace.rank(2).call("MPI_Init");
    for (int step = 0; step < 40; step++) {
      List<Integer> tags = new ArrayList<>(List.of(1, 2, 3, 4, 5));
      tags.forEach(tag -> sender.compute(50, 1500, 0).send("MPI_Send", 2, tag, 800));
      Collections.shuffle(tags, random);
      for (int tag : tags) {
        receiver
            .compute(50, 1500, 0)
            .receive("MPI_Recv", 1, tag)
            .compute(9000, 90_000, 10L * step + tag)
            .call("MPI_Comm_rank");
      }
      if (collectives) {
        List.of(sender, receiver).forEach(rank -> rank.compute(50, 1500, 0).call("MPI_Barrier"));
      }
    }
    trace.write(prv);
  }

  @Property(seed = "9")
  void tasksAreFollowedToWhicheverWorkerGotThem(
      @ForAll long seed, @ForAll boolean anchored, @ForAll boolean sizesVary) {
    Random random = new Random(seed);
    writeFarm(a, random, sizesVary);
    writeFarm(b, random, sizesVary);
    Score score = Score.of(anchored ? Fusion.builder() : Fusion.builder().noAnchor(), a, b);
    assertThat(score.rightShare()).isEqualTo(1);
    assertThat(score.stages()).containsKey(Stage.MOVED);
  }

  @Property(seed = "10")
  void aRangeOfRanksFindsTasksFromAMasterOutsideIt(@ForAll long seed) {
    Random random = new Random(seed);
    writeFarm(a, random, true);
    writeFarm(b, random, true);
    assertThat(Score.of(Fusion.builder().ranks(new RankRange(3, 4)), a, b).rightShare())
        .isEqualTo(1);
  }

  @Property(seed = "13")
  void aMastersWorkOnAResultIsFoundByItsCounts(@ForAll long seed) {
    Random random = new Random(seed);
    for (Path prv : List.of(a, b)) {
      TraceBuilder trace = Program.newTrace(prv);
      IntStream.rangeClosed(1, 5)
          .forEach(task -> trace.rank(task).call("MPI_Init").compute(50, 1500, 0));
      long[] lastJob = new long[6];
      for (int job = 1; job <= 200; job++) {
        int worker = 2 + random.nextInt(4);
        long useOfResult = 30_000 + 104_729 * lastJob[worker] % 500_000;
        trace
            .rank(1)
            .receive("MPI_Recv", worker, 1)
            .compute(useOfResult, useOfResult, lastJob[worker] == 0 ? 0 : 1000 + lastJob[worker])
            .send("MPI_Send", worker, 2, 64)
            .compute(50, 1500, 0);
        trace
            .rank(worker)
            .send("MPI_Send", 1, 1, 8)
            .compute(50, 1500, 0)
            .receive("MPI_Recv", 1, 2)
            .compute(9000L * job, 9000L * job, job);
        lastJob[worker] = job;
      }
      trace.write(prv);
    }
    assertThat(Score.of(Fusion.builder(), a, b).rightShare()).isGreaterThan(0.97);
  }

  private static void writeFarm(Path prv, Random random, boolean sizesVary) {
    TraceBuilder trace = Program.newTrace(prv);
    IntStream.rangeClosed(1, 5).forEach(task -> trace.rank(task).call("MPI_Init"));
    for (int job = 1; job <= 200; job++) {
      int worker = 2 + random.nextInt(4);
      long work = 50_000 + 7919L * job % 900_000;
      trace
          .rank(1)
          .compute(50, 1500, 0)
          .receive("MPI_Recv", worker, 1)
          .compute(50, 1500, 0)
          .send("MPI_Send", worker, 2, sizesVary ? work / 100 : 64);
      trace
          .rank(worker)
          .compute(50, 1500, 0)
          .send("MPI_Send", 1, 1, 8)
          .compute(50, 1500, 0)
          .receive("MPI_Recv", 1, 2)
          .compute(work, work, job)
          .call("MPI_Comm_rank");
    }
    trace.write(prv);
  }

  @Property(seed = "11")
  void workThatOneRankDoesForAllIsFoundOnAnother(@ForAll long seed) {
    Random random = new Random(seed);
    for (Path prv : List.of(a, b)) {
      TraceBuilder trace = Program.newTrace(prv);
      IntStream.rangeClosed(1, 4).forEach(task -> trace.rank(task).call("MPI_Init"));
      for (int step = 1; step <= 20; step++) {
        int chosen = 1 + random.nextInt(4);
        for (int task = 1; task <= 4; task++) {
          long work = task == chosen ? 1_000_000L * step : 1500;
          trace.rank(task).compute(work, work, task == chosen ? step : 0).call("MPI_Bcast");
        }
      }
      trace.write(prv);
    }
    assertThat(Score.of(Fusion.builder(), a, b).rightShare()).isEqualTo(1);
  }

  @Property(seed = "12", tries = 3)
  void aBurstThatDoesOtherWorkKeepsItsPlace(@ForAll long seed) {
    Random random = new Random(seed);
    Program program = Program.loop(random, 50, false);
    program.write(a, random);
    Program.Step first = program.steps.get(program.steps.size() / 50 * 10);
    int later = program.steps.size() / 50 * 20;
    Program.Step second = program.steps.get(later);
    program.steps.set(later / 2, new Program.Step(first.identity(), second.work(), first.call()));
    program.steps.set(later, new Program.Step(second.identity(), first.work(), second.call()));
    program.write(b, random);
    assertThat(Score.of(Fusion.builder(), a, b).rightShare()).isEqualTo(1);
  }
}
