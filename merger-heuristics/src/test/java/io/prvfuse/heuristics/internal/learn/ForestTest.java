package io.prvfuse.heuristics.internal.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.prvfuse.heuristics.internal.training.Example;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForestTest {
  private static final int SEEDS = 20;
  private static final int EXAMPLES = 200;
  private static final int SIZE = 4;

  private static Example example(int index, double work, double count) {
    float[] features = {0, 1, 1, (float) index / EXAMPLES, (float) Math.log(work)};
    return new Example(new long[] {1}, 2, work, work, features, new long[] {Math.round(count)});
  }

  private static Forest forest(Random random, DoubleUnaryOperator count) {
    double[] work = random.doubles(EXAMPLES, 1e6, 5e6).toArray();
    List<Example> examples =
        IntStream.range(0, EXAMPLES)
            .mapToObj(i -> example(i, work[i], count.applyAsDouble(work[i])))
            .toList();
    return new Forest(examples, new int[] {0}, new double[] {0.3}, new int[] {SIZE}, new int[0]);
  }

  private static double ask(Forest forest, double work) {
    return forest.ask(example(0, work, 0), null).counts()[0];
  }

  @Test
  void learnsAFixedPartBesideOneThatGrows() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Forest forest = forest(new Random(seed), work -> 500_000 + work / 10);

      assertThat(ask(forest, 3e6)).isCloseTo(800_000, withinPercentage(0.5));
    }
  }

  @Test
  void givesNoValueBetweenTwoKindsOfBurst() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Forest forest = forest(new Random(seed), work -> work < 3e6 ? work / 10 : work / 2);

      assertThat(ask(forest, 2.8e6)).isCloseTo(280_000, withinPercentage(1));
      assertThat(ask(forest, 3.2e6)).isCloseTo(1_600_000, withinPercentage(1));
    }
  }

  @Test
  void aHeldOutExampleIsNotToldItsOwnNoise() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      Forest forest = forest(random, work -> work * random.nextDouble(0.2, 0.4));

      double error =
          IntStream.range(0, EXAMPLES)
              .mapToDouble(
                  i -> forest.askHeldOut(i).counts()[0] / forest.examples().get(i).counts()[0])
              .map(ratio -> Math.abs(ratio - 1))
              .average()
              .orElseThrow();

      assertThat(error).isBetween(0.15, 0.35);
    }
  }

  @Test
  void findsThePowerByWhichACountGrows() {
    Forest forest = forest(new Random(1), work -> Math.pow(work / 1e4, 3));

    assertThat(forest.exponent(0)).isCloseTo(3, within(0.05));
  }

  @Test
  void aMarginHoldsNineFurtherErrorsInTenEvenIfItSawFew() {
    Random random = new Random(1);
    for (int seen : new int[] {Margin.FEWEST_ERRORS, 19, 200}) {
      long held =
          IntStream.range(0, 4000)
              .filter(i -> random.nextDouble() <= Margin.of(random.doubles(seen).toArray()).bound())
              .count();

      assertThat(held / 4000.0).isCloseTo(0.9, within(0.02));
    }
  }
}
