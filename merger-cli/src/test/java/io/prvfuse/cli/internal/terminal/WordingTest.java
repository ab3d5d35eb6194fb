package io.prvfuse.cli.internal.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  @ParameterizedTest
  @CsvSource({"0, 0.0 %", "1, <0.1 %", "97450, 97.5 %", "99999, >99.9 %", "100000, 100.0 %"})
  void onlyAllIsAHundredPercentAndOnlyNoneIsZero(long part, String spelling) {
    assertThat(Wording.percent(part, 100_000)).isEqualTo(spelling);
  }

  @ParameterizedTest
  @CsvSource({"999, 999 ns", "1500, 1.50 us", "999999, 1.00 ms", "8570000000, 8.57 s"})
  void durationTakesTheLargestUnitThatFits(long nanoseconds, String spelling) {
    assertThat(Wording.duration(nanoseconds)).isEqualTo(spelling);
  }

  @Test
  void countsAreGroupedInThousands() {
    assertThat(Wording.count(1_234_567, "burst")).isEqualTo("1,234,567 bursts");
    assertThat(Wording.count(1, "rank")).isEqualTo("1 rank");
  }
}
