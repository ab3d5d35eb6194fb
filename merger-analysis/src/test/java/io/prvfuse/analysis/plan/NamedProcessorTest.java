package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plan for a named processor holds only counters that the processor has. */
class NamedProcessorTest {
  @ParameterizedTest
  @CsvSource({
    "skylake, skx",
    "icelake, icx",
    "sapphirerapids, spr",
    "zen1, amd64_fam17h_zen1",
    "zen2, amd64_fam17h_zen2",
    "zen3, amd64_fam19h_zen3",
    "zen4, amd64_fam19h_zen4",
    "zen5, amd64_fam1ah_zen5",
    "neoverse-n1, arm_n1",
    "neoverse-n2, arm_n2",
    "neoverse-v1, arm_v1",
    "neoverse-v2, arm_v2",
    "a64fx, arm_a64fx",
    "power9, power9",
    "power10, power10"
  })
  void everyPlannedPresetIsInPapisTable(String machine, String cpu) throws IOException {
    Plan plan = new Planner().metrics(profile(machine)).skipMissing(true).plan();

    assertThat(counters(plan).stream().filter(name -> name.startsWith("PAPI_")))
        .hasSizeGreaterThan(4)
        .isSubsetOf(presetsOf(cpu));
  }

  @Test
  void nativeCountersOfThatProcessorStandInForAbsentPresets() {
    Plan plan = planner("zen3", "arithmetic_intensity").plan();

    assertThat(counters(plan))
        .containsExactlyInAnyOrder(
            "PAPI_TOT_INS",
            "PAPI_FP_OPS",
            "LS_DISPATCH:LD_DISPATCH",
            "LS_DISPATCH:STORE_DISPATCH",
            "RETIRED_MMX_FP_INSTRUCTIONS:SSE_INSTR:MMX_INSTR:X87_INSTR");
  }

  @ParameterizedTest
  @CsvSource({
    "icelake, stall_share, PAPI_RES_STL",
    "sapphirerapids, stall_share, PAPI_RES_STL",
    "skylake, vector_share, PAPI_VEC_INS",
    "zen4, memory_bytes, PAPI_L3_TCM",
    "neoverse-v1, arithmetic_intensity, FP_DP_SPEC"
  })
  void aMetricThatTheProcessorCannotGiveIsRefused(String machine, String metric, String lacked) {
    assertThatThrownBy(planner(machine, metric)::plan).hasMessageContaining(lacked);
  }

  @Test
  void theMachinesOwnListOverrulesTheTable() {
    Planner planner = planner("zen3", "ipc").counters(List.of("PAPI_LD_INS"));
    assertThatThrownBy(planner::plan).hasMessageContaining("cannot count PAPI_LD_INS");

    planner.available(PapiAvail.parse("PAPI_LD_INS 0x80000035 Yes No Loads", Path.of("avail")));

    assertThat(counters(planner.plan())).contains("PAPI_LD_INS");
  }

  private static MetricDefinitions profile(String machine) {
    return MetricDefinitions.builtIn().withMachine(machine);
  }

  private static Planner planner(String machine, String metric) {
    return new Planner().metrics(profile(machine).only(List.of(metric)));
  }

  private static List<String> counters(Plan plan) {
    return plan.sets().stream().flatMap(List::stream).distinct().toList();
  }

  /** In PAPI's table, a run of CPU lines shares the PRESET lines that follow it. */
  private static Set<String> presetsOf(String cpu) throws IOException {
    Set<String> presets = new HashSet<>();
    boolean applies = false;
    boolean amongCpus = false;
    for (String line :
        Files.readAllLines(ProjectFiles.reference("samples/papi-avail/papi_events.csv"))) {
      if (line.startsWith("CPU,")) {
        applies = (amongCpus && applies) || line.strip().equals("CPU," + cpu);
        amongCpus = true;
      } else if (line.startsWith("PRESET,")) {
        amongCpus = false;
        if (applies) {
          presets.add(line.split(",")[1].strip());
        }
      }
    }
    return presets;
  }
}
