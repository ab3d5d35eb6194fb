package io.prvfuse.analysis;

import io.prvfuse.api.Phasing;

/**
 * Heads that behave alike.
 *
 * @param number from 1, by falling time; {@link Phasing#NONE} for the heads that have no phase
 * @param place where most of its time is: a function, the two that it lies between, or else two MPI
 *     calls. Callers that only wrap MPI are passed over. It is empty if the trace tells nothing.
 * @param traits what sets it apart, such as {@code IPC 0.6, 20 L2 misses per 1,000 instructions}
 */
public record Phase(int number, String place, String traits) {
  /** The heads that are too short to judge, or have no counts. */
  public static final Phase NONE =
      new Phase(Phasing.NONE, "", "too short to judge, or not counted");

  /** Its place and its traits. */
  @Override
  public String toString() {
    return place.isEmpty() ? traits : place + ": " + traits;
  }
}
