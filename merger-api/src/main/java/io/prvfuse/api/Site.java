package io.prvfuse.api;

import java.nio.charset.StandardCharsets;
import java.util.UUID;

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

  /**
   * The id of the bursts between two calls, such as {@code s3fa9c2d41b07}. It is a hash of the
   * calls and their innermost callers, so it is the same in every run of a program.
   */
  public static String idBetween(Site previous, Site next) {
    String names = String.join("\n", previous.call, previous.caller, next.call, next.caller);
    // The letter keeps a spreadsheet from reading the id as a number.
    return "s"
        + UUID.nameUUIDFromBytes(names.getBytes(StandardCharsets.UTF_8)).toString().substring(24);
  }
}
