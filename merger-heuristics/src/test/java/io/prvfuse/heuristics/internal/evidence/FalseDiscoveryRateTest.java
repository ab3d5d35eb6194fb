package io.prvfuse.heuristics.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FalseDiscoveryRateTest {
  private static final int SEEDS = 50;
  private static final int HEADS = 1000;
  private static final double MOST = 0.02;

  /** A wrong pair mostly misses, and else reaches a ratio of s once in s tries. */
  private static double byLuck(Random random) {
    double ratio = 1 / random.nextDouble();
    return ratio < 10 ? FalseDiscoveryRate.MISS : ratio;
  }

  private static DoubleArrayList allByLuck(Random random) {
    return DoubleArrayList.toList(IntStream.range(0, HEADS).mapToDouble(i -> byLuck(random)));
  }

  @Test
  void targetsThatAreNoBetterThanDecoysAreNotBelieved() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      DoubleArrayList targets = allByLuck(random);

      double least = FalseDiscoveryRate.of(targets, allByLuck(random), 1, MOST).leastScore();

      assertThat(targets.doubleStream().filter(score -> score >= least).count()).isLessThan(3);
    }
  }

  @Test
  void theRateIsTheShareOfBelievedPairsThatAreWrong() {
    double expected = 0;
    double wrong = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      double[] right = random.doubles(HEADS / 2, 20, 2000).toArray();
      double[] lucky = IntStream.range(0, HEADS / 2).mapToDouble(i -> byLuck(random)).toArray();
      DoubleArrayList targets = new DoubleArrayList(right);
      targets.addElements(0, lucky);

      FalseDiscoveryRate luck = FalseDiscoveryRate.of(targets, allByLuck(random), 1, MOST);

      long believed = targets.doubleStream().filter(score -> score >= luck.leastScore()).count();
      assertThat(believed).isGreaterThan(HEADS * 45 / 100);
      assertThat(luck.rate()).isLessThanOrEqualTo(MOST);
      expected += luck.rate() * believed;
      wrong += DoubleArrayList.of(lucky).doubleStream().filter(s -> s >= luck.leastScore()).count();
    }
    assertThat(expected / wrong).isBetween(0.8, 1.3);
  }

  @Test
  void agreementThatOneDecoyInThreeHasTooIsLuck() {
    DoubleArrayList third =
        DoubleArrayList.toList(IntStream.range(0, 900).mapToDouble(i -> i % 3 == 0 ? 3 : 0));

    assertThat(FalseDiscoveryRate.of(third, third.clone(), 1, MOST).leastScore()).isInfinite();
  }
}
