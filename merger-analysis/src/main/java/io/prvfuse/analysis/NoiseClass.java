package io.prvfuse.analysis;

import java.util.Locale;

/** How far a counter can be trusted, by the 90th percentile of its deviation over repeats. */
public enum NoiseClass {
  /** At most 1 %: one run is enough. */
  RESILIENT,
  /** At most 10 %: good for large effects. */
  USABLE,
  /** Over 10 %: repeat the run before believing it. */
  NOISY,
  /** Nothing to judge by: the counter is 0, or no region has 1 % of it. */
  UNKNOWN;

  static NoiseClass of(double percent) {
    if (Double.isNaN(percent)) {
      return UNKNOWN;
    }
    if (percent <= 1) {
      return RESILIENT;
    }
    return percent <= 10 ? USABLE : NOISY;
  }

  /** The spelling in tables. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
