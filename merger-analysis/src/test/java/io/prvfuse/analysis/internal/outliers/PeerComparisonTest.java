package io.prvfuse.analysis.internal.outliers;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.analysis.Standing;
import io.prvfuse.analysis.internal.outliers.PeerComparison.Judgement;
import io.prvfuse.analysis.internal.outliers.PeerComparison.Peer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulated nodes whose speed has a normal scatter, drawn anew for each run. */
class PeerComparisonTest {
  private static final int TRIALS = Integer.getInteger("trials", 4000);

  @ParameterizedTest
  @CsvSource({
    "5, 3, 1",
    "6, 3, 1",
    "8, 3, 1",
    "16, 3, 1",
    "64, 3, 1",
    "256, 3, 1",
    "5, 10, 1",
    "16, 10, 1",
    "5, 3, 3",
    "16, 3, 3",
    "64, 3, 3"
  })
  void atMostOneHealthyCaseInTwentyNamesANode(int nodes, double scatterPercent, int runs) {
    double alarms =
        percentOfTrials(
            nodes, scatterPercent, runs, 0, 0, all -> all.stream().anyMatch(Standing::isOutlier));

    assertThat(alarms).isLessThanOrEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "5, 1, 1, 40, 90",
    "8, 1, 1, 25, 90",
    "16, 1, 1, 20, 95",
    "64, 1, 1, 20, 95",
    "16, 1, 4, 30, 85",
    "16, 3, 1, 12, 90"
  })
  void slowNodesAreFound(
      int nodes, int runs, int slowNodes, double slowerPercent, double leastFound) {
    double found =
        percentOfTrials(
            nodes,
            3,
            runs,
            slowNodes,
            slowerPercent,
            all -> all.stream().limit(slowNodes).allMatch(Standing::isOutlier));

    assertThat(found).isGreaterThanOrEqualTo(leastFound);
  }

  static double percentOfTrials(
      int nodes,
      double scatterPercent,
      int runs,
      int slowNodes,
      double slowerPercent,
      Predicate<List<Standing>> counts) {
    Random random = new Random(nodes);
    int counted = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<PeerComparison> all = new ArrayList<>();
      for (int run = 0; run < runs; run++) {
        all.add(
            new PeerComparison(
                IntStream.range(0, nodes)
                    .mapToObj(
                        node -> {
                          double percent =
                              (node < slowNodes ? slowerPercent : 0)
                                  + scatterPercent * random.nextGaussian();
                          return new Peer("n" + node, Optional.empty(), 1 + percent / 100, 1);
                        })
                    .toList()));
      }
      counted +=
          counts.test(PeerComparison.judge(all).stream().map(Judgement::standing).toList()) ? 1 : 0;
    }
    return 100.0 * counted / TRIALS;
  }
}
