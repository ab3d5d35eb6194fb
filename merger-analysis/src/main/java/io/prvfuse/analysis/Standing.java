package io.prvfuse.analysis;

import io.prvfuse.api.ThreadId;
import java.util.Locale;
import java.util.Optional;

/**
 * How a node or a rank compares with its peers. A figure that cannot be worked out is NaN.
 *
 * @param node the node's name
 * @param rank the rank's first thread; empty for a whole node
 * @param timePercent how much longer than the median peer it took for the same work
 * @param deviations the same in robust standard deviations
 * @param workPercent how much more work it had than the median peer
 * @param verdict what that amounts to
 */
public record Standing(
    String node,
    Optional<ThreadId> rank,
    double timePercent,
    double deviations,
    double workPercent,
    Verdict verdict) {

  /**
   * What sets a node or rank apart, by more than 3 robust standard deviations. Its time must also
   * lie further out than chance explains among so many peers.
   */
  public enum Verdict {
    /** Nothing. */
    NORMAL,
    /** It took longer for the same work. */
    SLOW,
    /** It took less time for the same work. */
    FAST,
    /** It had more work, and is not known to be slow or fast. */
    MORE_WORK,
    /** It had less work, and is not known to be slow or fast. */
    LESS_WORK,
    /** Its bursts took longer, and no counter tells whether they held more work. */
    LONGER,
    /** Its bursts were shorter, and no counter tells whether they held less work. */
    SHORTER,
    /** Too few peers did the same work. */
    UNJUDGED;

    /** The spelling in tables. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** Whether it ran the same work too slowly or too fast. */
  public boolean isOutlier() {
    return verdict == Verdict.SLOW || verdict == Verdict.FAST;
  }
}
