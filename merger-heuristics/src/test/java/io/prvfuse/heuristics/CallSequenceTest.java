package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Status;
import io.prvfuse.testkit.TraceBuilder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The default matcher on short programs. A letter is a call: B barrier, A allreduce, F comm_free
 * and W wait. A number between two calls is that burst's millions of instructions, and is 1 if left
 * out. The answer gives each base burst's pair, counted from 1, with "?" if it is not confirmed.
 */
class CallSequenceTest extends Merges {
  private static final Map<String, String> CALLS =
      Map.of("B", "MPI_Barrier", "A", "MPI_Allreduce", "F", "MPI_Comm_free", "W", "MPI_Wait");

  @Test
  void extraCallDoesNotShiftLaterBursts() {
    assertThat(match("B A B A", "B 9 F A B A")).isEqualTo("2 3 4");
  }

  @Test
  void aLargeBurstKeepsItsPairBesideAnExtraCall() {
    assertThat(match("B 50 A B A B", "B F 50 A B A B")).isEqualTo("2 3 4 5");
  }

  @Test
  void anExtraCallAmongStepsOfLikeWorkShiftsNoStep() {
    assertThat(
            match(
                "B 100 B 101 B 102 B F 103 B 104 B 105 B 106 B 107 B",
                "B 100 B 101 B 102 B 103 B 104 B 105 B 106 B 107 B"))
        .isEqualTo("1 2 3 - 4 5 6 7 8");
  }

  @Test
  void moreIterationsComeAtTheEnd() {
    assertThat(match("B A B A", "B A B A B A")).isEqualTo("1 2 3");
  }

  @Test
  void aBurstThatDoesOtherWorkKeepsItsPlace() {
    assertThat(match("W 3 W 5 W 7 W", "W 3 W 9 W 7 W")).isEqualTo("1 2? 3");
  }

  @Test
  void equalOutliersInDistantIterationsAreNotTakenForOneTask() {
    String steps = "W ".repeat(40);
    String base = steps + "3 " + steps + "5 " + steps + "7 " + steps;
    String other = steps + "7 " + steps + "3 " + steps + "5 " + steps;

    assertThat(match(base, other).split(" ", -1))
        .filteredOn(pair -> pair.endsWith("?"))
        .containsExactly("40?", "80?", "120?");
  }

  @Test
  void tasksInAnotherOrderAreFoundByTheirWork() {
    assertThat(match("W 3 W 5 W 7 W 9 W", "W 7 W 9 W 5 W 3 W")).isEqualTo("4 3 1 2");
  }

  @Test
  void aTaskWithTwoEqualCandidatesIsNotConfirmed() {
    assertThat(match("W 3 W 3 W 5 W 7 W 9 W 11 W", "W 9 W 11 W 7 W 5 W 3 W 3 W"))
        .matches("(-|\\d\\?) (-|\\d\\?) .* 1 2");
  }

  private String match(String base, String other) {
    FusedBursts bursts =
        fuse(Fusion.builder().minMatchPercent(0), trace(base), trace(other)).bursts(FIRST);
    Pairing pairing = bursts.pairing(2);
    return IntStream.range(0, bursts.size())
        .mapToObj(
            burst ->
                !pairing.isPaired(burst)
                    ? "-"
                    : pairing.sourceBurst(burst)
                        + 1
                        + (pairing.verdict(burst) == Status.CONFIRMED ? "" : "?"))
        .collect(Collectors.joining(" "));
  }

  private static TraceBuilder trace(String program) {
    TraceBuilder trace = new TraceBuilder(INS);
    long millions = 1;
    for (String word : program.strip().split(" ", -1)) {
      if (CALLS.containsKey(word)) {
        trace.rank(1).compute(1000 * millions, 1_000_000 * millions).call(CALLS.get(word));
      }
      millions = CALLS.containsKey(word) ? 1 : Long.parseLong(word);
    }
    return trace;
  }
}
