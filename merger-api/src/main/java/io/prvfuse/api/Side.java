package io.prvfuse.api;

/** The two MPI calls around a burst. */
public enum Side {
  /** The call that the thread left when the burst began. */
  PREVIOUS,
  /** The call that ends the burst. */
  NEXT
}
