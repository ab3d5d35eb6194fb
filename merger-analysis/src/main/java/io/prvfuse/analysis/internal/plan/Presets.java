package io.prvfuse.analysis.internal.plan;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The names of PAPI's preset counters, so that a typing mistake is found before a job runs. */
public final class Presets {
  private static final int MOST_WRONG_LETTERS = 2;
  private static final String NAMES =
      """
      BRU_IDL BR_CN BR_INS BR_MSP BR_NTK BR_PRC BR_TKN BR_UCN BTAC_M CA_CLN CA_INV CA_ITV CA_SHR
      CA_SNP CSR_FAL CSR_SUC CSR_TOT CUDA_BF16_FMA CUDA_FP16_FMA CUDA_FP32_FMA CUDA_FP64_FMA
      CUDA_FP8_OPS CUDA_FP_FMA DP_OPS FAD_INS FDV_INS FMA_INS FML_INS FNV_INS FPU_IDL FP_INS
      FP_OPS FP_STAL FSQ_INS FUL_CCY FUL_ICY FXU_IDL HP_OPS HW_INT INT_INS L1_DCA L1_DCH L1_DCM
      L1_DCR L1_DCW L1_ICA L1_ICH L1_ICM L1_ICR L1_ICW L1_LDM L1_STM L1_TCA L1_TCH L1_TCM L1_TCR
      L1_TCW L2_DCA L2_DCH L2_DCM L2_DCR L2_DCW L2_ICA L2_ICH L2_ICM L2_ICR L2_ICW L2_LDH L2_LDM
      L2_STM L2_TCA L2_TCH L2_TCM L2_TCR L2_TCW L3_DCA L3_DCH L3_DCM L3_DCR L3_DCW L3_ICA L3_ICH
      L3_ICM L3_ICR L3_ICW L3_LDH L3_LDM L3_STM L3_TCA L3_TCH L3_TCM L3_TCR L3_TCW LD_INS LST_INS
      LSU_IDL MEM_RCY MEM_SCY MEM_WCY PRF_DM REF_CYC RES_STL SP_OPS SR_INS STL_CCY STL_ICY SYC_INS
      TLB_DM TLB_IM TLB_SD TLB_TL TOT_CYC TOT_IIS TOT_INS VEC_DP VEC_HP VEC_INS VEC_SP
      """;
  private static final List<String> ALL =
      Stream.of(NAMES.strip().split("\\s+")).map("PAPI_"::concat).toList();

  private Presets() {}

  /** Whether a name looks like a preset but is none, as PAPI_TOT_CYK and TOT_CYC do. */
  public static boolean isMisspelt(String counter) {
    String name = counter.toUpperCase(Locale.ROOT).replaceFirst(":.*", "");
    return !ALL.contains(name) && (name.startsWith("PAPI") || ALL.contains("PAPI_" + name));
  }

  /** The presets that are spelt most like a name. It is empty if none is close. */
  public static List<String> closeTo(String counter) {
    String name = counter.toUpperCase(Locale.ROOT).replaceFirst("^(PAPI.??(?=[A-Z]))?", "PAPI_");
    int fewest = ALL.stream().mapToInt(preset -> wrongLetters(name, preset)).min().orElseThrow();
    return ALL.stream()
        .filter(preset -> fewest <= MOST_WRONG_LETTERS && wrongLetters(name, preset) == fewest)
        .toList();
  }

  /** The length of the stretch that differs, between the common beginning and the common end. */
  private static int wrongLetters(String typed, String preset) {
    int shorter = Math.min(typed.length(), preset.length());
    int same = 0;
    while (same < shorter && typed.charAt(same) == preset.charAt(same)) {
      same++;
    }
    for (int back = 1;
        same < shorter
            && typed.charAt(typed.length() - back) == preset.charAt(preset.length() - back);
        back++) {
      same++;
    }
    return Math.max(typed.length(), preset.length()) - same;
  }
}
