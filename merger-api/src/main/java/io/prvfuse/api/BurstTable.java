package io.prvfuse.api;

/**
 * The compute bursts of one thread, in time order and indexed from 0. Immutable. Only prvfuse
 * implements this interface, so it may gain methods.
 */
public interface BurstTable {
  /** Stands for a count or size that was not measured. Real ones are never negative. */
  long MISSING = -1;

  /** The thread that ran these bursts. */
  ThreadId thread();

  /** The number of bursts. */
  int size();

  /** When the burst began. */
  long beginNs(int burst);

  /** When the burst ended, its tail included. */
  long endNs(int burst);

  /**
   * When the head ended: at the first failed poll, else with the burst. If the trace shows that the
   * burst waited but not from when, the head has no length and no counts.
   */
  long headEndNs(int burst);

  /** Whether a failed poll cut the burst in two. */
  boolean hasTail(int burst);

  /** The part's time in the Running state. The heads' sum is what summaries call compute time. */
  long usefulNs(int burst, Part part);

  /** The number of blocking collectives that the thread had made before the burst. */
  int region(int burst);

  /** The call on one side of the burst. */
  Site site(int burst, Side side);

  /** The bytes of all that call's messages, or {@link #MISSING} if it has none. */
  long bytes(int burst, Side side);

  /** The task at the other end of that call's messages; 0 if there are none or several. */
  int partner(int burst, Side side);

  /**
   * A counter's sum over the part's useful pieces, or {@link #MISSING} if one of them lacks it.
   *
   * @param counter an index into {@link Run#counters()}
   * @throws IllegalArgumentException if there is no such counter
   */
  long count(int counter, int burst, Part part);

  /** All bursts' pieces. */
  Pieces pieces();

  /** The index of the part's first piece. */
  int firstPiece(int burst, Part part);

  /** The index after the part's last piece; {@link #firstPiece} again for a tail that is absent. */
  int endPiece(int burst, Part part);

  /**
   * How far to trust what a run gave to the burst's head.
   *
   * @param run one of {@link Provenance#statusRuns()}, or the base, whose own values are confirmed
   * @throws IllegalArgumentException for a run that is not in the merge
   */
  Status status(int run, int burst);

  /**
   * How far to trust what a run gave to a head or a tail. A tail is never confirmed, and one that
   * is absent is unmatched.
   */
  Status status(int run, int burst, Part part);

  /**
   * The number of the run that gave a value, or from whose data it was estimated; 0 if the value is
   * missing. A trace that is no merge is run 1.
   */
  int origin(int counter, int burst, Part part);

  /** Whether a value was worked out and not measured. */
  boolean isEstimate(int counter, int burst, Part part);
}
