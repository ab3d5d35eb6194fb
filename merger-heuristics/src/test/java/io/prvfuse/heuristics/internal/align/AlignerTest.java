package io.prvfuse.heuristics.internal.align;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A letter is an element, and the answer shows each base element that has a pair. */
class AlignerTest {
  @Test
  void equalSequencesPairInOrder() {
    assertThat(align("ABCABC", "ABCABC")).containsExactly(0, 1, 2, 3, 4, 5);
  }

  @Test
  void anExtraElementShiftsNoLaterOne() {
    assertThat(align("ABAB", "AFBAB")).containsExactly(0, 2, 3, 4);
    assertThat(align("AFBAB", "ABAB")).containsExactly(0, -1, 1, 2, 3);
  }

  @Test
  void extraIterationsAreTheLastOnes() {
    assertThat(align("ABABZ", "ABABABABZ")).containsExactly(0, 1, 2, 3, 8);
  }

  @Test
  void oneLongGapIsPreferredToTwoShortOnes() {
    assertThat(align("ABCZ", "AXBXBCZ")).containsExactly(0, 4, 5, 6);
  }

  @Test
  void sequencesWithNothingInCommonHaveNoPairs() {
    assertThat(align("ABC".repeat(500), "XYZ".repeat(500))).containsOnly(-1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40, 95, 97, 3000})
  void aGapOfAnyLengthInALongSequenceIsCrossed(int gap) {
    String half = "ABCAD".repeat(400);

    int[] pairs = align(half + half, half + "X".repeat(gap) + half);

    assertThat(pairs)
        .containsExactly(
            IntStream.range(0, 2 * half.length())
                .map(i -> i < half.length() ? i : i + gap)
                .toArray());
  }

  private static int[] align(String base, String other) {
    StructureScore structure = new StructureScore(sequence(base), sequence(other));
    int[] pairs = ThreadPairs.noPairs(base.length());
    new Aligner(structure, pairs).align(Stretch.whole(structure));
    return pairs;
  }

  private static BurstSequence sequence(String letters) {
    BurstSequence sequence = new BurstSequence(new long[letters.length()]);
    Arrays.setAll(sequence.before, letters::charAt);
    Arrays.setAll(sequence.after, letters::charAt);
    return sequence;
  }
}
