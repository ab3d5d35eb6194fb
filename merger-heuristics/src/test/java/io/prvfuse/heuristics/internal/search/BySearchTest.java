package io.prvfuse.heuristics.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Stage;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.evidence.Scorer;
import io.prvfuse.heuristics.internal.evidence.SoundCounters;
import io.prvfuse.heuristics.internal.heads.SharedCounters;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.MadeUpRuns;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One search, after a structure that pairs by position. */
class BySearchTest {
  private static final int SEEDS = 20;
  private static final int HEADS = 400;

  @TempDir Path folder;

  @Test
  void findsNeighboursThatSwappedPlaces() {
    for (int seed = 0; seed < SEEDS; seed++) {
      double[] work = work(seed);

      Map<Integer, Integer> finds = finds(i -> work[i], i -> work[i ^ 1]);

      assertThat(finds).hasSizeGreaterThan(HEADS * 95 / 100);
      assertThat(finds).allSatisfy((a, b) -> assertThat(b).isEqualTo(a ^ 1));
    }
  }

  @Test
  void keepsAShiftPastHeadsWhosePairsHold() {
    for (int seed = 0; seed < SEEDS; seed++) {
      double[] work = work(seed);

      Map<Integer, Integer> finds =
          finds(i -> i % 30 == 0 ? 9e6 : work[i], i -> i % 30 == 0 ? 9e6 : work[i + 100]);

      assertThat(finds.entrySet())
          .filteredOn(find -> find.getValue() == find.getKey() - 100)
          .hasSizeGreaterThan(270);
    }
  }

  @Test
  void findsNextToNothingInOtherWork() {
    int found = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      double[] work = work(seed);
      found += finds(i -> work[i], i -> work[HEADS + i]).size();
    }
    assertThat(found).isLessThan(SEEDS * HEADS / 500);
  }

  @Test
  void leavesPairsAloneThatAgreeClosely() {
    double[] work = work(0);

    assertThat(finds(i -> work[i], i -> work[i] + 20)).isEmpty();
  }

  private static double[] work(int seed) {
    return new Random(seed).doubles(2 * HEADS, 4e6, 6e6).toArray();
  }

  /** The pairs that the search won, by the base's head. */
  private Map<Integer, Integer> finds(IntToDoubleFunction base, IntToDoubleFunction other) {
    Sides sides = sides(base, other);
    Candidates table = new Candidates(sides);
    IntStream.range(0, HEADS).forEach(head -> table.add(head, head, Stage.DIRECT, 0));
    SoundCounters sound = SoundCounters.of(sides);
    Evidence evidence = new Evidence(sides, sound, table.firstProposals());
    Scorer scorer = new Scorer(evidence, new Likeness(sides, sound));
    new BySearch().propose(evidence, scorer, new Assignment(table, scorer), Stage.ANCHOR, table);
    Assignment picks = new Assignment(table, scorer);
    return IntStream.range(0, HEADS)
        .filter(picks::isFind)
        .boxed()
        .collect(Collectors.toMap(a -> a, a -> picks.pair[a]));
  }

  private Sides sides(IntToDoubleFunction base, IntToDoubleFunction other) {
    MadeUpRuns made = new MadeUpRuns("PAPI_TOT_INS");
    for (int head = 0; head < HEADS; head++) {
      made.add(0, 1, "MPI_Wait", head, base.applyAsDouble(head));
      made.add(1, 1, "MPI_Wait", head, other.applyAsDouble(head));
    }
    try (Runs runs = Paraver.readAll(made.write(folder))) {
      Run first = runs.list().get(0);
      Run second = runs.list().get(1);
      ThreadId thread = first.threads().get(0);
      return new SharedCounters(first, second, AnchorChoice.AUTOMATIC)
          .sides(BurstColumns.of(first, thread), BurstColumns.of(second, thread));
    }
  }
}
