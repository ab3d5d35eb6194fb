package io.prvfuse.api.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** Results and failures do not depend on which thread is first. */
class ParallelTest {
  @Test
  void resultsArriveInOrder() {
    List<Integer> results = new ArrayList<>();
    Parallel.inOrder(500, 4, index -> index, results::add);
    assertThat(results).hasSize(500).isSorted();
  }

  @Test
  void theLowestFailureIsThrown() {
    IntConsumer job =
        index -> {
          if (index >= 3) {
            throw new IllegalStateException("job " + index);
          }
        };
    assertThatThrownBy(() -> Parallel.forEach(100, 4, job)).hasMessage("job 3");
  }
}
