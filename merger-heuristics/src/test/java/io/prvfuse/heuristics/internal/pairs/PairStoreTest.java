package io.prvfuse.heuristics.internal.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Stage;
import io.prvfuse.api.ThreadId;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PairStoreTest {
  private static final ThreadId FIRST = new ThreadId(1, 1, 1);

  @Property(tries = 200, seed = "1")
  void pairsComeBackAsTheyWereKept(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ThreadPairs pairs = new ThreadPairs(random.nextInt(60));
    pairs.describe(new ThreadFindings(List.of("PAPI_TOT_INS"), List.of(), List.of(), Map.of(), 7));
    for (int burst = 0; burst < pairs.size(); burst++) {
      if (random.nextInt(6) > 0) {
        int source = random.nextInt(6) > 0 ? burst + 3 : random.nextInt(1_000_000);
        Stage stage = random.nextInt(6) > 0 ? Stage.DIRECT : Stage.MOVED;
        pairs.pair(burst, random.nextInt(6) > 0 ? 0 : 4000, source, stage);
        pairs.verdict[burst] = random.nextInt(6) > 0 ? PairRules.CONFIRMED : PairRules.DIFFERS;
        pairs.score[burst] = (float) random.nextDouble();
      }
    }
    try (PairStore matching = new PairStore(List.of(FIRST), Path.of("target"))) {
      matching.put(FIRST, pairs);
      ThreadPairs kept = matching.pairs(FIRST);
      assertThat(kept.sourceThread).isEqualTo(pairs.sourceThread);
      assertThat(kept.sourceBurst).isEqualTo(pairs.sourceBurst);
      assertThat(kept.stage).isEqualTo(pairs.stage);
      assertThat(kept.verdict).isEqualTo(pairs.verdict);
      assertThat(Arrays.equals(kept.score, pairs.score)).isTrue();
      assertThat(kept.anchor).isEqualTo("PAPI_TOT_INS");
      assertThat(kept.findings).isEqualTo(pairs.findings);
    }
  }
}
