package io.prvfuse.api;

/**
 * A choice of the caller's that can mend an error. Messages describe it in words, and a program
 * that offers the choice to its users can add its own name for it. Later releases may add values.
 */
public enum Setting {
  /** Whether outputs replace existing files. */
  REPLACE_EXISTING,
  /** The folder for what does not fit in memory. */
  TEMPORARY_FOLDER,
  /** Whether a trace that is cut off is read. */
  ALLOW_TRUNCATED,
  /** The run that gives the timeline. */
  BASE,
  /** The counter that checks the pairs. */
  ANCHOR,
  /** The ranks to work on. */
  RANKS,
  /** Whether missing values are filled in with estimates. */
  FILL,
  /** The share of the compute time that must have a pair. */
  MIN_MATCH,
  /** When the base run began on the clock of the samples. */
  SAMPLES_START,
  /** The node that a sampler's name stands for. */
  SAMPLES_NODE,
  /** What the values of a sampled metric mean. */
  SAMPLES_KIND,
  /** Whether this machine is asked if it can count the sets of a plan. */
  CHECK_SETS,
  /** The machine profile of the metrics. */
  MACHINE,
  /** The user's own metric definitions. */
  DEFINITIONS,
  /** The folder for the traces' indexes. */
  INDEX_FOLDER,
  /** Whether values that are not confirmed are replaced by estimates. */
  ESTIMATE,
  /** Whether only confirmed pairs are fused. */
  ONLY_CONFIRMED
}
