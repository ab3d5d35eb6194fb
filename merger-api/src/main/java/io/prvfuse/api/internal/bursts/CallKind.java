package io.prvfuse.api.internal.bursts;

/** What an MPI call says about the thread that makes it. */
public enum CallKind {
  /** MPI_Init or MPI_Init_thread, which only a rank's main thread calls. */
  INITIALISES,
  /** A point-to-point, collective, one-sided or I/O call. */
  COMMUNICATES,
  /** A call that moves no data, such as MPI_Comm_rank. */
  OTHER
}
