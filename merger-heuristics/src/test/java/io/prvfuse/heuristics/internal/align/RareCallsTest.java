package io.prvfuse.heuristics.internal.align;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A letter is the call that ends a head. The answer gives each part as "base/other". */
class RareCallsTest {
  @Test
  void aStepsBroadcastCutsHoweverManyIterationsFollowIt() {
    assertThat(cut("BwwwBwwBwwwwF", "BwwBwwwwwBwwwF"))
        .isEqualTo("B/B wwwB/wwB wwB/wwwwwB wwwwF/wwwF");
  }

  @Test
  void itDoesSoEvenIfTheIterationsAddUpToTheSame() {
    assertThat(cut("BwwwBwwwwwF", "BwwwwwBwwwF")).isEqualTo("B/B wwwB/wwwwwB wwwwwF/wwwF");
  }

  @Test
  void theStepsThatOneRunLacksAreTheLastOnes() {
    assertThat(cut("BwwBwwwBwwF", "BwwwBwwF")).isEqualTo("B/B wwB/wwwB wwwBwwF/wwF");
  }

  @Test
  void aCheckpointAtAnotherPointOfTheLoopCutsNothing() {
    String steps = "w".repeat(5);

    assertThat(cut(steps + "C" + steps + steps + "F", steps + steps + "C" + steps + "F"))
        .contains("Cw/w", "w/Cw")
        .doesNotContain("C/");
  }

  @Test
  void twoCommonCallsThatInterleaveInAnotherWayCutNothing() {
    assertThat(cut("ababababF", "aabbaabbF")).isEmpty();
  }

  private static String cut(String base, String other) {
    List<Stretch> parts =
        new RareCalls(base.chars().asLongStream().toArray(), other.chars().asLongStream().toArray())
            .cut(new Stretch(0, base.length(), 0, other.length()));
    return parts.stream()
        .map(
            part ->
                base.substring(part.fromA(), part.endA())
                    + "/"
                    + other.substring(part.fromB(), part.endB()))
        .collect(Collectors.joining(" "));
  }
}
