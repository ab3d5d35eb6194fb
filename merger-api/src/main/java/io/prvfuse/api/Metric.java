package io.prvfuse.api;

import java.util.List;

/**
 * A derived metric, spelled out in the counters that are at hand.
 *
 * @param name such as {@code flops_per_second}: lower-case letters, digits and underscores; or a
 *     counter's own name, if the formula is just that counter
 * @param description its meaning in a few words, or empty
 * @param formula how it follows from counters and time
 * @param assumptions what the formula takes for granted; none if the metric is a plain measurement
 */
public record Metric(String name, String description, Formula formula, List<String> assumptions) {
  /** Refuses a name that could not be a column's and a file's. */
  public Metric {
    if (!name.matches("[a-z][a-z0-9_]*") && !formula.equals(new Formula.Count(name))) {
      throw new IllegalArgumentException("not a metric's name: " + name);
    }
    assumptions = List.copyOf(assumptions);
  }
}
