package io.prvfuse.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultsTest {
  @Test
  void medianRoundIsComparedWithTheBaselineAndThePlainMerge() {
    Map<String, Cost> costs = new LinkedHashMap<>();
    costs.put("md5sum", new Cost(4, 4, 0));
    costs.put(
        Results.OTHER_BUILD,
        Cost.summarise(
            List.of(new Cost(30, 20, 0), new Cost(12, 21, 600_000_000), new Cost(11, 50, 0))));
    costs.put(Results.MERGE, new Cost(8, 14, 0));

    assertThat(new Results(Case.MAIN, costs).lines().get(1))
        .isEqualToNormalizingWhitespace(
            "| main | merge, other build | 12.00 | 21.00 | 3.00 | 1.50 | 600 |");
  }
}
