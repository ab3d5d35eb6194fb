package io.prvfuse.api.internal.counters;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterKindTest {
  @ParameterizedTest
  @CsvSource({
    "INSTRUCTIONS, PAPI_TOT_INS INST_RETIRED:ANY_P skx::INST_RETIRED:ANY_P:u=1 instructions:u",
    "INSTRUCTIONS, PM_RUN_INST_CMPL RETIRED_INSTRUCTIONS perf::INSTRUCTIONS",
    "SOME_INSTRUCTIONS, PAPI_LD_INS PAPI_BR_CN MEM_INST_RETIRED:ALL_LOADS branch-instructions",
    "FLOATING_POINT, PAPI_DP_OPS PAPI_FP_INS PAPI_VEC_SP FP_ARITH:SCALAR_DOUBLE PM_FLOP_CMPL",
    "OTHER_WORK, PAPI_SYC_INS LS_DISPATCH:LD_DISPATCH INST_SPEC",
    "UNKNOWN, WORK_A UOPS_RETIRED:ALL rapl:::PACKAGE_ENERGY:PACKAGE0 PAPI_L1_DCA",
    "CYCLES, PAPI_TOT_CYC CPU_CLK_UNHALTED:THREAD_P cycles PM_RUN_CYC",
    "STALLS, PAPI_RES_STL PAPI_STL_ICY RESOURCE_STALLS:ANY TOPDOWN:SLOTS",
    "MISSES, PAPI_L2_DCM PAPI_BR_MSP MEM_LOAD_RETIRED:L1_MISS BR_MISP_RETIRED L1D_CACHE_REFILL",
    "CACHE_TRAFFIC, MEM_LOAD_RETIRED:L2_HIT L2_LINES_IN:ALL"
  })
  void presetsAndNativeNamesHaveTheSameKinds(CounterKind kind, String names) {
    assertThat(names.split(" ", -1))
        .allSatisfy(name -> assertThat(CounterKind.of(name)).as(name).isEqualTo(kind));
  }

  @Test
  void instructionsMeasureWorkBestAndCyclesNotAtAll() {
    assertThat(CounterKind.bestMeasureOfWork(Stream.of("PAPI_DP_OPS", "INST_RETIRED")))
        .isEqualTo("INST_RETIRED");
    assertThat(CounterKind.bestMeasureOfWork(Stream.of("PAPI_TOT_CYC"))).isEmpty();
  }
}
