package io.prvfuse.api;

/**
 * An MPI call at one place in the program. Where bursts are Running states, there are no calls
 * between them. The next site of such a burst holds only its function or caller, and its previous
 * site is {@link #NONE}.
 *
 * @param call such as {@code MPI_Isend}, or empty
 * @param caller the innermost caller, such as {@code CommSend (lulesh-comm.cc:412)}, or empty
 * @param stack all recorded callers, innermost first, or empty
 * @param collective whether the call is a blocking collective, which ends a region
 */
public record Site(String call, String caller, String stack, boolean collective) {
  /** No call and no caller. */
  public static final Site NONE = new Site("", "", "", false);
}
