package io.prvfuse.api;

import java.util.Locale;

/** The evidence that paired two bursts. */
public enum Stage {
  /** Both threads make the same calls, so the bursts pair by position. */
  DIRECT,
  /** Published method: a pair of calls that occurs equally often in both runs. */
  PATTERN,
  /** Published method: the best score within a region between collectives. */
  STRUCTURAL,
  /** The same message is posted or completed next to both bursts. */
  MESSAGE,
  /** The alignment of the two call sequences. */
  SEQUENCE,
  /** The shared counters chose among the bursts of the same site on the same thread. */
  ANCHOR,
  /** The work moved: it was handed out in another order, or done by another rank. */
  MOVED;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** The spelling in tables and summaries. */
  public String label() {
    return label;
  }
}
