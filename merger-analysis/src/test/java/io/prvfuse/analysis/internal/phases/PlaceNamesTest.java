package io.prvfuse.analysis.internal.phases;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Site;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaceNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CommSend(Domain&, double& (Domain::**)(int), bool) | CommSend",
        "Grid<double>::norm<2>() const | Grid<double>::norm<2>",
        "(anonymous namespace)::solve(int) | (anonymous namespace)::solve",
        "!$omp for @lulesh.cc:810 | !$omp for @lulesh.cc:810"
      })
  void aFunctionIsNamedWithoutItsParameters(String function, String name) {
    PlaceNames names = new PlaceNames(Set.of(), List.of());
    String caller = function + " (solver.cc:12)";
    Site site = new Site("MPI_Wait", caller, caller, false);

    assertThat(names.of(new Place(site, site, ""))).isEqualTo(name);
    assertThat(names.of(new Place(site, site, function))).isEqualTo(name);
  }
}
