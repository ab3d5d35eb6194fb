package io.prvfuse.analysis.internal.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrimLimitTest {
  @ParameterizedTest
  @ValueSource(doubles = {0.001, 1, 12.5, 50, 99.9})
  void findsTheSameLimitAsSorting(double percent) {
    Random random = new Random(7);
    float[] values = new float[20_000];
    for (int i = 0; i < values.length; i++) {
      values[i] = i % 5 == 0 ? random.nextInt(3) : (float) Math.exp(3 * random.nextGaussian());
    }
    TrimLimit limit = new TrimLimit(percent);
    for (int pass = 0; pass < TrimLimit.PASSES; pass++) {
      limit.add(values);
      limit.endPass();
    }

    Arrays.sort(values);
    assertThat(limit.limit()).isEqualTo(values[values.length - 1 - (int) (200 * percent)]);
  }
}
