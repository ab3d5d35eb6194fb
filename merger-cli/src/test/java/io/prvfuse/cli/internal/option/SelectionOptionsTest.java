package io.prvfuse.cli.internal.option;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.RankRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "500ns, 500",
    "10us, 10000",
    "10 µs, 10000",
    "1.5MS, 1500000",
    "1e-3s, 1000000",
    "1e30s, 9223372036854775807"
  })
  void readsTimes(String typed, long nanoseconds) {
    assertThat(new SelectionOptions.Nanoseconds().convert(typed)).isEqualTo(nanoseconds);
  }

  @ParameterizedTest
  @CsvSource({"5, 5, 5", "1-128, 1, 128", "1 – 128, 1, 128", "129-, 129, 2147483647"})
  void readsRanks(String typed, int first, int last) {
    assertThat(new SelectionOptions.Ranks().convert(typed)).isEqualTo(new RankRange(first, last));
  }
}
