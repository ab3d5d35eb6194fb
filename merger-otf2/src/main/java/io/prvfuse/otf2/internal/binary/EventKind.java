package io.prvfuse.otf2.internal.binary;

/** The numbers of the event records that prvfuse looks at. */
public final class EventKind {
  public static final int BUFFER_FLUSH = 10;
  public static final int MEASUREMENT_ON_OFF = 11;
  public static final int ENTER = 12;
  public static final int LEAVE = 13;
  public static final int MPI_SEND = 14;
  public static final int MPI_ISEND = 15;
  public static final int MPI_ISEND_COMPLETE = 16;
  public static final int MPI_IRECV_REQUEST = 17;
  public static final int MPI_RECV = 18;
  public static final int MPI_IRECV = 19;
  public static final int MPI_REQUEST_CANCELLED = 21;
  public static final int MPI_COLLECTIVE_END = 23;
  public static final int METRIC = 31;
  public static final int RMA_GROUP_SYNC = 39;
  public static final int RMA_OP_COMPLETE_NON_BLOCKING = 50;
  public static final int RMA_OP_COMPLETE_REMOTE = 52;
  public static final int CALLING_CONTEXT_ENTER = 66;
  public static final int CALLING_CONTEXT_LEAVE = 67;
  public static final int CALLING_CONTEXT_SAMPLE = 68;
  public static final int IO_OPERATION_COMPLETE = 78;
  public static final int IO_OPERATION_CANCELLED = 79;
  public static final int NON_BLOCKING_COLLECTIVE_COMPLETE = 86;

  private static final int MPI_REQUEST_TEST = 20;
  private static final int OMP_FORK = 24;
  private static final int OMP_TASK_CREATE = 28;
  private static final int OMP_TASK_SWITCH = 29;
  private static final int OMP_TASK_COMPLETE = 30;

  private static final long ONE_NUMBER =
      1L << ENTER
          | 1L << LEAVE
          | 1L << MPI_ISEND_COMPLETE
          | 1L << MPI_IRECV_REQUEST
          | 1L << MPI_REQUEST_TEST
          | 1L << MPI_REQUEST_CANCELLED
          | 1L << OMP_FORK
          | 1L << OMP_TASK_CREATE
          | 1L << OMP_TASK_SWITCH
          | 1L << OMP_TASK_COMPLETE;

  private EventKind() {}

  /** Whether the metrics of a thread are recorded just before an event of this kind. */
  public static boolean followsMetrics(int kind) {
    return kind == ENTER
        || kind == LEAVE
        || (kind >= CALLING_CONTEXT_ENTER && kind <= CALLING_CONTEXT_SAMPLE);
  }

  /** Whether the record is a single packed number, and so has no length in front. */
  static boolean isOneNumber(int kind) {
    return kind < Long.SIZE && (ONE_NUMBER >>> kind & 1) != 0;
  }
}
