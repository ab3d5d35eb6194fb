package io.prvfuse.analysis.metrics;

/** The code between two calls. Callers are the innermost ones; any part may be empty. */
public record CodeRegion(
    String previousCall, String previousCaller, String nextCall, String nextCaller) {
  /** Such as {@code MPI_Wait in halo -> MPI_Allreduce in solve}. */
  @Override
  public String toString() {
    String from = place(previousCall, previousCaller);
    String to = place(nextCall, nextCaller);
    if (from.isEmpty()) {
      return to.isEmpty() ? "(no calls)" : to;
    }
    return from + " -> " + (to.isEmpty() ? "(end)" : to);
  }

  private static String place(String call, String caller) {
    return call.isEmpty() || caller.isEmpty() ? call + caller : call + " in " + caller;
  }
}
