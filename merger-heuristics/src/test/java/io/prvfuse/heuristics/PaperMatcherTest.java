package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Stage;
import io.prvfuse.testkit.TraceBuilder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaperMatcherTest extends Merges {
  private static final Map<Character, String> CALLS =
      Map.of('B', "MPI_Barrier", 'A', "MPI_Allreduce", 'F', "MPI_Comm_free", 'W', "MPI_Wait");

  @Test
  void sameCallsPairByPositionWhateverTheTimes() {
    assertThat(match(paper(), "B 9 A 1 B", "B 1 A 9 B")).isEqualTo("direct:0 direct:1");
  }

  @Test
  void extraCallDoesNotShiftLaterBursts() {
    assertThat(match(paper(), "B 1 A 1 W 1 B", "B 1 F 1 A 1 W 1 B"))
        .isEqualTo("- pattern:2 pattern:3");
  }

  @Test
  void unequallyFrequentPatternPairsByPlaceInTheRegion() {
    assertThat(match(paper(), "B 5 W 50 W 45 W 1 B", "B 5 W 25 W 25 W 45 W 1 B"))
        .isEqualTo("pattern:0 structural:1 structural:3 pattern:4");
  }

  @Test
  void eachStageRunsAlone() {
    String base = "B 5 W 50 W 45 W 1 B";
    String other = "B 5 W 25 W 25 W 45 W 1 B";
    assertThat(match(paper().strategy(Strategy.DIRECT), base, other)).isEqualTo("- - - -");
    assertThat(match(paper().strategy(Strategy.PATTERN), base, other))
        .isEqualTo("pattern:0 - - pattern:4");
    assertThat(match(paper().strategy(Strategy.STRUCTURAL), base, other))
        .isEqualTo("structural:0 structural:1 structural:3 structural:4");
  }

  @Test
  void structuralPairsStayInTheirRegion() {
    assertThat(
            match(paper().strategy(Strategy.STRUCTURAL), "B 1 W 1 W 1 B 1 B", "B 1 B 1 W 1 W 1 B"))
        .isEqualTo("- - - -");
  }

  @Test
  void scoreWeighsSizeAndPartnerOverBothCalls() {
    Fusion.Builder structural = paper().strategy(Strategy.STRUCTURAL);
    Pairing pairing = fuse(structural, send(2, 100), send(3, 400)).bursts(FIRST).pairing(2);
    assertThat(pairing.score(0)).isCloseTo(0.2 * 0.75 / 2 + 0.2 / 2, within(1e-6));

    structural.threshold(0.17);
    assertThat(fuse(structural, send(2, 100), send(3, 400)).bursts(FIRST).pairing(2).isPaired(0))
        .isFalse();

    structural.weights(3, 1, 0);
    assertThat(fuse(structural, send(2, 100), send(3, 400)).bursts(FIRST).pairing(2).score(0))
        .isCloseTo(0.25 * 0.75 / 2, within(1e-6));
  }

  @Test
  void enormousRegionPairsByMessagesAndTime() {
    int sends = 20_000;
    FusedTable fused = fuse(paper(), manySends(sends, 0), manySends(sends, 7));
    Pairing pairing = fused.bursts(FIRST).pairing(2);
    // The extra sends move late bursts by up to 7 places, but sizes repeat only every 50.
    assertThat(IntStream.range(1, sends))
        .allMatch(burst -> pairing.stage(burst) == Stage.STRUCTURAL)
        .allMatch(burst -> pairing.sourceBurst(burst) == burst);
  }

  private static TraceBuilder manySends(int sends, int extra) {
    TraceBuilder trace = new TraceBuilder();
    trace.rank(1).call("MPI_Init");
    for (int i = 0; i < sends + extra; i++) {
      trace.rank(1).compute(1000).send("MPI_Send", 2, 0, 8 + 8 * (i % 50));
      trace.rank(2).compute(1000).receive("MPI_Recv", 1, 0);
    }
    return trace;
  }

  private static TraceBuilder send(int toTask, long bytes) {
    TraceBuilder trace = new TraceBuilder();
    for (int task = 1; task <= 3; task++) {
      trace.rank(task).call("MPI_Init").compute(1000);
    }
    trace.rank(1).send("MPI_Send", toTask, 0, bytes);
    trace.rank(toTask).receive("MPI_Recv", 1, 0);
    return trace;
  }

  /** A run is letters for calls, with each burst's microseconds between them. */
  private String match(Fusion.Builder options, String base, String other) {
    FusedBursts bursts = fuse(options, trace(base), trace(other)).bursts(FIRST);
    Pairing pairing = bursts.pairing(2);
    return IntStream.range(0, bursts.size())
        .mapToObj(
            b ->
                pairing.isPaired(b) ? pairing.stage(b).label() + ":" + pairing.sourceBurst(b) : "-")
        .collect(Collectors.joining(" "));
  }

  private static TraceBuilder trace(String words) {
    TraceBuilder trace = new TraceBuilder();
    for (String word : words.split(" ")) {
      if (CALLS.containsKey(word.charAt(0))) {
        trace.rank(1).call(CALLS.get(word.charAt(0)));
      } else {
        trace.rank(1).compute(1000 * Long.parseLong(word));
      }
    }
    return trace;
  }
}
