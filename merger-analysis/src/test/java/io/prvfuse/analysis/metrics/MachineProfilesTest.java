package io.prvfuse.analysis.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.prvfuse.api.Run;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is one burst of a million loads and stores, as one processor's presets count it. */
class MachineProfilesTest {
  private static final String MOSTLY_SCALAR = "DP_OPS=1002000 SP_OPS=0 VEC_DP=1000 VEC_SP=0";
  private static final String HALF_VECTOR = "DP_OPS=1000000 SP_OPS=0 VEC_DP=100000 VEC_SP=0";
  private static final String ZEN = "TOT_INS=3000000 FP_INS=4000000 FP_OPS=4000000";
  private static final String LIKE_POWER = "FP_INS=1000000 DP_OPS=1000000 SP_OPS=0 L1_DCM=125000";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "x86," + MOSTLY_SCALAR + ",1,0.125",
    "sapphirerapids," + MOSTLY_SCALAR + ",1,0.125",
    "sapphirerapids," + HALF_VECTOR + " FP_INS=700000,1.4286,0.0875",
    "none,DP_OPS=4000000 SP_OPS=0 VEC_DP=1000000 VEC_SP=0,4,0.125",
    "skylake,DP_OPS=4000000 SP_OPS=0 VEC_DP=1000000 VEC_SP=0,4,0.125",
    "none,TOT_INS=3000000 FP_INS=1000000 FP_OPS=1000000,1,0.125",
    "icelake,FP_INS=1000000 FP_OPS=1000000,1,0.125",
    "zen2,FP_INS=1000000 FP_OPS=4000000,4,0.125",
    "zen3," + ZEN + " RETIRED_MMX_FP_INSTRUCTIONS:SSE_INSTR=1000000,4,0.125",
    "zen4,FP_INS=1000000 FMA_INS=1000000 FP_OPS=8000000,8,0.25",
    "neoverse-n2,FP_INS=5 FP_SCALE_OPS_SPEC=2000000 FP_FIXED_OPS_SPEC=0 FP_HP_SPEC=0 FP_SP_SPEC=0 FP_DP_SPEC=1000000,2,0.125",
    "power9,FP_INS=1000000 PM_VECTOR_FLOP_CMPL=1000000 PM_1FLOP_CMPL=0 PM_2FLOP_CMPL=0 PM_4FLOP_CMPL=1000000 PM_8FLOP_CMPL=0,4,0.25",
    "icelake," + LIKE_POWER + ",1,0.125",
    "none," + LIKE_POWER + " VEC_INS=0,1,0.125",
    "none,FP_INS=1000000 DP_OPS=4000000 SP_OPS=0,4,0.125",
    "neoverse-v2,FP_INS=1000000 FP_OPS=2000000,2,0.125"
  })
  void presetsAreReadAsTheProcessorMeansThem(
      String machine, String counts, double perInstruction, double intensity) {
    try (Run run = burstWith(counts)) {
      Metrics metrics = Metrics.of(run, profile(machine));

      assertThat(value(metrics, "flops_per_fp_instruction"))
          .isCloseTo(perInstruction, withinPercentage(1));
      assertThat(value(metrics, "arithmetic_intensity")).isCloseTo(intensity, withinPercentage(1));
      assertThat(metrics.notes()).noneMatch(note -> note.startsWith("Withheld"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "none," + MOSTLY_SCALAR + ",Sapphire Rapids",
    "x86," + HALF_VECTOR + ",Sapphire Rapids",
    "sapphirerapids," + HALF_VECTOR + ",record PAPI_FP_INS",
    "none," + ZEN + ",Zen 3",
    "x86," + ZEN + ",Zen 3",
    "x86,FP_INS=400 FP_OPS=400 LS_DISPATCH:LD_DISPATCH=5,Zen 3",
    "none,TOT_INS=1500000 FP_INS=4000000 DP_OPS=4000000,Zen 1",
    "none,FP_INS=100 DP_OPS=4000000,leaves out vector instructions"
  })
  void valueThatTheCountersCannotTellIsWithheldWithItsCause(
      String machine, String counts, String cause) {
    try (Run run = burstWith(counts)) {
      Metrics metrics = Metrics.of(run, profile(machine));

      assertThat(value(metrics, "flops_per_fp_instruction")).isNaN();
      assertThat(value(metrics, "arithmetic_intensity")).isNaN();
      assertThat(value(metrics, "flops_per_load")).isPositive();
      assertThat(metrics.notes().get(0))
          .startsWith("Withheld")
          .contains(cause, "arithmetic_intensity");
    }
  }

  @Test
  void countsThatMayBeFromPowerGiveNoFlopsOrBytesWithoutAProfile() {
    try (Run run = burstWith(LIKE_POWER)) {
      Metrics unnamed = Metrics.of(run);
      Metrics named = Metrics.of(run, profile("power9"));

      assertThat(value(unnamed, "flops")).isNaN();
      assertThat(value(unnamed, "l2_bytes")).isNaN();
      assertThat(unnamed.notes().get(0)).startsWith("Withheld").contains("POWER");
      assertThat(value(named, "l2_bytes")).isEqualTo(16e6);
      assertThat(named.missing()).extracting(MissingMetric::name).contains("flops");
    }
  }

  @Test
  void wideVectorsOfTheNeoverseV1CountTwice() {
    try (Run run = burstWith("FP_SCALE_OPS_SPEC=100 FP_FIXED_OPS_SPEC=7")) {
      assertThat(value(Metrics.of(run, profile("neoverse-v1")), "flops")).isEqualTo(207);
    }
  }

  @Test
  void everyProfileLoads() {
    assertThat(MetricDefinitions.machines())
        .allMatch(machine -> profile(machine).names().contains("ipc"));
  }

  private static MetricDefinitions profile(String machine) {
    return machine.equals("none")
        ? MetricDefinitions.builtIn()
        : MetricDefinitions.builtIn().withMachine(machine);
  }

  private static double value(Metrics metrics, String name) {
    return metrics.byRank().total().value(name).orElseThrow().value();
  }

  private Run burstWith(String counts) {
    List<String[]> pairs =
        Stream.of((counts + " LD_INS=750000 SR_INS=250000").split(" "))
            .map(pair -> pair.split("="))
            .toList();
    TraceBuilder trace =
        new TraceBuilder(
            pairs.stream()
                .map(pair -> pair[0].matches(".*(_SPEC|_CMPL|:.*)") ? pair[0] : "PAPI_" + pair[0])
                .toArray(String[]::new));
    long[] values = pairs.stream().mapToLong(pair -> Long.parseLong(pair[1])).toArray();
    trace.rank(1).call("MPI_Init").compute(1_000_000, values).call("MPI_Finalize");
    return Paraver.read(trace.write(folder.resolve("run.prv")));
  }
}
