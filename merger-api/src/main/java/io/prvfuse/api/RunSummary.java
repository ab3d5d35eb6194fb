package io.prvfuse.api;

import java.util.List;

/** How one run matched the base. Only prvfuse implements this interface, so it may gain methods. */
public interface RunSummary {
  /** The run's number. */
  int run();

  /** The counters that neither the base nor an earlier run has. */
  List<String> addedCounters();

  /** The shared counters that checked the pairs, the anchor first; none if none repeats. */
  List<String> anchors();

  /** The base's bursts that have a status for this run. */
  Amount withStatus(Status status);

  /**
   * Those of the unmatched bursts that have a pair, which gave no values as it is not confirmed.
   */
  Amount withheld();

  /**
   * Those of the unmatched bursts that have a pair with no values, as in a run with no counters.
   */
  Amount pairedWithoutValues();

  /** The base's bursts that a stage paired. */
  Amount pairedInBase(Stage stage);

  /** The run's own bursts that a stage paired. */
  Amount pairedInRun(Stage stage);

  /** All the run's own bursts. */
  Amount total();

  /** Of the confirmed compute time, the percentage whose pairs are expected to be wrong by luck. */
  double expectedWrongPercent();

  /**
   * Where pairs differ but the ranks' sum stays the same, as under a load balancer: the percentage
   * of the work that moved between them. Otherwise 0.
   */
  double movedWorkPercent();

  /**
   * By how much the anchors of the pairs that differ lie apart, as a percentage of the base's.
   * Their other counters are off by about as much. It is 0 if no pair differs.
   */
  double differencePercent();

  /** Pairs whose source is on a rank outside the selected range. */
  long pairsAcrossParts();

  /** The places where the base's bursts are unmatched or do other work, most costly first. */
  List<Divergence> divergences();

  /**
   * Whether most of the paired time and work is other work, as when two inputs of a program are
   * mixed up.
   */
  boolean doesOtherWork();
}
