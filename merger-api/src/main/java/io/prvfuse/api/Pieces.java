package io.prvfuse.api;

/** The stretches between counter reads that make up one thread's bursts, in time order. */
public interface Pieces {
  /** The number of pieces. */
  int size();

  /** When the piece began. */
  long beginNs(int piece);

  /** When the piece ended. */
  long endNs(int piece);

  /** The piece's time in the Running state. */
  long usefulNs(int piece);

  /** Whether the piece is work, and not a flush, a runtime's overhead or a gap in the trace. */
  boolean isUseful(int piece);

  /** Whether the piece goes on in the Running state of the piece before it, as after a sample. */
  boolean continuesState(int piece);

  /** The outlined or user function that ran, or empty. */
  String function(int piece);

  /** The value of an index into {@link Run#counters()}, or {@link BurstTable#MISSING}. */
  long count(int counter, int piece);
}
