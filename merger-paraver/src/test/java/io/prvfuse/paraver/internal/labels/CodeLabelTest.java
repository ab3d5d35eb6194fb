package io.prvfuse.paraver.internal.labels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeLabelTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      solve | solve
      ?? | ''
      __libc_s..all_main [__libc_start_call_main] | __libc_start_call_main
      Grid [Grid<double>::step(int)] | Grid<double>::step(int)
      Vec::operator[] [Vec::operator[](int)] | Vec::operator[](int)
      [(anonymous namespace)::step()] | (anonymous namespace)::step()
      step [clone .cold] | step [clone .cold]
      """)
  void aFunctionHasItsFullName(String label, String name) {
    assertThat(CodeLabel.function(label)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      42 (solver.c, app) | (solver.c:42)
      42 (a_lon..me.c) [42 (a_long_name.c, app)] | (a_long_name.c:42)
      solver.c:42 [../my src/solver.c:42, /job [1]/app] | (solver.c:42)
      ??:0 [??:0, /usr/lib/libm.so] | ''
      0 (Unresolved) | ''
      """)
  void aLineIsItsFileAndNumber(String label, String place) {
    assertThat(CodeLabel.place(label)).isEqualTo(place);
  }
}
