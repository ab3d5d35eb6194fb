package io.prvfuse.heuristics;

import java.util.Locale;

/** How the same burst is found in two runs. */
public enum Strategy {
  /** Messages, the order of the calls and a shared counter, with time last. */
  AUTO,
  /** The published method: {@link #DIRECT}, then {@link #PATTERN}, then {@link #STRUCTURAL}. */
  PAPER,
  /** By position, on threads that make the same calls in both runs. */
  DIRECT,
  /** In order, for each pair of calls that occurs equally often in both runs. */
  PATTERN,
  /** By the best score of time, size and partner, within each region between collectives. */
  STRUCTURAL;

  /** The spelling on the command line and in summaries. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
