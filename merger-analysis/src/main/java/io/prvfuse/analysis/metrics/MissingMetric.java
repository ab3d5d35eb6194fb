package io.prvfuse.analysis.metrics;

import java.util.List;

/**
 * A metric that cannot be computed.
 *
 * @param name the metric's name
 * @param lacks the absent counters of its preferred formula
 */
public record MissingMetric(String name, List<String> lacks) {
  /** Copies the list. */
  public MissingMetric {
    lacks = List.copyOf(lacks);
  }

  /** Such as {@code ipc lacks PAPI_TOT_CYC}. */
  @Override
  public String toString() {
    return name + " lacks " + String.join(", ", lacks);
  }
}
