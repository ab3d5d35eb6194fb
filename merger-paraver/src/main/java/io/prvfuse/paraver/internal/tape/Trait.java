package io.prvfuse.paraver.internal.tape;

/** Something that a record does. A thread has the traits of all its records. */
public enum Trait {
  /** It enters an MPI call. */
  CALLS,
  /** It enters an MPI call that moves data. */
  COMMUNICATES,
  /** It reads a core's counters. */
  READS_COUNTERS,
  /** It reads an uncore counter. */
  READS_UNCORE,
  /** It enters or leaves a function on the CPU. */
  RUNS_FUNCTIONS,
  /** It is an event of CUDA, HIP or OpenCL. */
  USES_ACCELERATOR,
  /** It sets Extrae's mode. */
  SETS_MODE;

  /** The trait's bit in a set of traits. */
  public int bit() {
    return 1 << ordinal();
  }

  int bitIf(boolean present) {
    return present ? bit() : 0;
  }

  public boolean isIn(int traits) {
    return (traits & bit()) != 0;
  }
}
