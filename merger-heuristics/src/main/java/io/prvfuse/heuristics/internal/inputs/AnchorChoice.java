package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.Run;
import java.util.regex.Pattern;

/**
 * Which shared counter checks the pairs.
 *
 * @param enabled whether any does
 * @param name the user's choice, or empty for the best one
 */
public record AnchorChoice(boolean enabled, String name) {
  public static final AnchorChoice AUTOMATIC = new AnchorChoice(true, "");
  public static final AnchorChoice NONE = new AnchorChoice(false, "");

  /** The counter that every set should hold. */
  public static final String INSTRUCTIONS = "PAPI_TOT_INS";

  private static final Pattern MACHINE_DEPENDENT =
      Pattern.compile(
          "CYC|CLK|STAL|MISS|REFILL|TLB|^PAPI_(L\\d_([DIT]CM|LDM|STM)|BR_MSP|\\w+_(ICY|CCY|[SRW]CY|IDL))$",
          Pattern.CASE_INSENSITIVE);

  /** Whether a counter counts cycles, stalls or misses, which differ from run to run. */
  public static boolean neverRepeats(String counter) {
    return MACHINE_DEPENDENT.matcher(counter).find();
  }

  /** The counter that measures the base's work, or empty if only the time can. */
  public String measureOfWork(Run base, String checkedBy) {
    if (!enabled || !name.isEmpty()) {
      return name;
    }
    return base.counterIndex(INSTRUCTIONS) >= 0 ? INSTRUCTIONS : checkedBy;
  }
}
